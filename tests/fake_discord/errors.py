"""Discord's error responses."""

from tests.fake_discord.payloads import build_json_response

# HTTP status, JSON error code and message.
UNKNOWN_MESSAGE = 404, 10008, "Unknown Message"
UNKNOWN_WEBHOOK = 404, 10015, "Unknown Webhook"
TOO_MANY_EDITS = 429, 30046, "Maximum number of edits to messages older than 1 hour reached."
ALREADY_ACKNOWLEDGED = 400, 40060, "Interaction has already been acknowledged."
TOO_MANY_FOLLOWUPS = 400, 40094, "This interaction has hit the maximum number of follow up messages"
MISSING_ACCESS = 403, 50001, "Missing Access"
MISSING_PERMISSIONS = 403, 50013, "Missing Permissions"
INVALID_TOKEN = 401, 50027, "Invalid Webhook Token"


class ApiError(Exception):
    def __init__(self, status, code, message="A fault", retry_after=0.05, headers=None):
        self.status = status
        self.headers = {"Via": "1.1 google"} | (headers or {})
        self.body = {"code": code, "message": message}
        if status == 429:
            self.body |= {"retry_after": retry_after, "global": "X-RateLimit-Global" in self.headers}

    def build_response(self):
        return build_json_response(self.body, self.status, **self.headers)
