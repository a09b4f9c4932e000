"""The gRPC servicer. AccountsService has several jobs, and each base class answers the RPCs of one."""

from dataclasses import dataclass

from fairtable_accounts.identity.account_closure import AccountClosureRpc
from fairtable_accounts.identity.audit_log import AuditLogRpc
from fairtable_accounts.identity.bot_accounts import BotAccountsRpc
from fairtable_accounts.identity.current_names import CurrentNamesRpc
from fairtable_accounts.identity.devices import DevicesRpc
from fairtable_accounts.identity.moderation import ModerationRpc
from fairtable_accounts.identity.own_name import OwnNameRpc
from fairtable_accounts.identity.password_check import PasswordCheckRpc
from fairtable_accounts.identity.password_resets import PasswordResetsRpc
from fairtable_accounts.identity.profiles import ProfilesRpc
from fairtable_accounts.identity.roles import RolesRpc
from fairtable_accounts.identity.sessions import SessionsRpc
from fairtable_accounts.ratings.rpc import RatingsRpc
from fairtable_accounts.recovery.codes import RecoveryCodesRpc
from fairtable_accounts.recovery.links import PasswordLinksRpc
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceServicer


@dataclass
class AccountsRpc(
    SessionsRpc,
    DevicesRpc,
    PasswordLinksRpc,
    RecoveryCodesRpc,
    ProfilesRpc,
    OwnNameRpc,
    CurrentNamesRpc,
    RolesRpc,
    ModerationRpc,
    BotAccountsRpc,
    AuditLogRpc,
    PasswordResetsRpc,
    AccountClosureRpc,
    PasswordCheckRpc,
    RatingsRpc,
    AccountsServiceServicer,
):
    """It takes the fields of all its bases."""
