from motorpool.admin import campaigns, designs, roster, tables, weapons, workshop  # noqa: F401
