from motorpool.hosting.settings import variable

API_RATE = variable(
    "MOTORPOOL_API_RATE", "6000/min", like=r"(?-i:\d+/[smhd]\w*)", example="600/min"
)

KNOX_TOKEN_MODEL = "knox.AuthToken"

REST_FRAMEWORK = {
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaign.api.access.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": [
        "rest_framework.permissions.IsAuthenticated",
        "campaign.api.access.TokenAllows",
    ],
    "DEFAULT_THROTTLE_CLASSES": ["campaign.api.access.Throttle"],
    "DEFAULT_PARSER_CLASSES": [
        "campaign.api.parsing.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "campaign.api.parsing.AlwaysJSON",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaign.api.errors.answer",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Motorpool",
    "DESCRIPTION": "All that the site does, with the same rules and the same visibility.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # Choices stay where they are used: `role` and `kind` each mean several things.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SORT_OPERATION_PARAMETERS": False,
}
