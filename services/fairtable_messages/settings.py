from pydantic import Field

from fairtable_messages.push.allow_list import AddedEndpoints
from fairtable_runtime.mail_settings import MailSettings
from fairtable_runtime.settings import ServiceSettings


class MessagesSettings(ServiceSettings, MailSettings):
    push_endpoints: AddedEndpoints = Field(default=[])
