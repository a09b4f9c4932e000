"""Email's part of the service's wiring."""

import hmac
from functools import partial

from fairtable_domain.site_copy import SiteCopy
from fairtable_messages.delivery.delivery import Delivery
from fairtable_messages.email.account_mail import AccountMail
from fairtable_messages.email.address_book import AddressBook
from fairtable_messages.email.daily_limits import DailyLimits
from fairtable_messages.email.erasure import erase_when_due
from fairtable_messages.email.letters import site_in_words
from fairtable_messages.email.link_tokens import LinkTokens
from fairtable_messages.email.mailing import RosterMailing
from fairtable_messages.email.notice_channel import NoticeChannel
from fairtable_messages.email.own_address import OwnAddress
from fairtable_messages.email.password_changes import PasswordChanges
from fairtable_messages.email.roster_book import RosterBook
from fairtable_messages.email.roster_mail import RosterMail
from fairtable_messages.email.rpc import EmailRpc
from fairtable_messages.email.smtp import SENDING, SmtpClient
from fairtable_messages.email.subscriptions import Subscriptions
from fairtable_messages.personal_data import PersonalData
from fairtable_messages.settings import MessagesSettings
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.email_pb2_grpc import add_EmailServiceServicer_to_server
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_runtime.rpc.service_auth import pass_file
from fairtable_runtime.service import Service
from fairtable_runtime.storage import EventStore


def wire(
    service: Service[MessagesSettings], store: EventStore, personal_data: PersonalData, delivery: Delivery
) -> None:
    settings, accounts = service.settings, AccountsServiceStub(service.channel("accounts"))
    book, tokens, limits = AddressBook(store), LinkTokens(store), DailyLimits(store)
    service.on_startup(tokens.load)
    service.on_startup(limits.load)
    subscriptions = Subscriptions(store, book, tokens, settings.site_url)
    rosters, tournaments = RosterBook(store), TournamentsServiceStub(service.channel("tournaments"))
    service.add_task(partial(erase_when_due, rosters, limits, tournaments))
    own = mailing = None
    # A rebuild sends nothing, and lacks the site address that `fairtable up` fills in.
    if not settings.rebuild and (server := settings.mail_server()):
        site = SiteCopy(service.channel("accounts"))
        service.add_task(site.follow)

        def in_words() -> str:
            return site_in_words(settings.site_url, site.settings.name)

        smtp = SmtpClient(server, lambda: site.settings.name)
        service.add_task(smtp.watch)
        service.report_mail_trouble(lambda: smtp.trouble)
        service.add_gauge("mails_sent", lambda: smtp.sent)
        service.add_gauge("mail_attempts_failed", lambda: smtp.failed)
        key = hmac.digest(settings.seed("pass_", pass_file(settings.data / "keys", "messages")), b"mail", "sha256")
        mail = AccountMail(book, smtp, key, partial(delivery.open_queue, "account mail", limits=SENDING))
        own = OwnAddress(book, mail, limits, tokens, delivery.preferences, accounts, settings.site_url, in_words)
        passwords = PasswordChanges(store, own)
        service.consume("accounts", store, passwords.wants, passwords.react, group="passwords")
        delivery.add_channel(NoticeChannel(book, smtp, subscriptions, limits, settings.site_url, in_words))
        queue = partial(delivery.open_queue, "roster mail", limits=SENDING)
        links = RosterMail(rosters, subscriptions, smtp, accounts, tournaments, queue, in_words)
        mailing = RosterMailing(rosters, links, book, subscriptions, limits, tokens, accounts, tournaments)
    rpc = EmailRpc(book, subscriptions, rosters, mailing, own)
    service.add_servicer(add_EmailServiceServicer_to_server, rpc)
    personal_data.add("email", rpc)
