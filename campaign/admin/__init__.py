from campaign.admin import users  # noqa: F401
