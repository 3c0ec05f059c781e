from campaign.admin import tokens, users  # noqa: F401
