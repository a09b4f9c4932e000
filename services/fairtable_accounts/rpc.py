"""The gRPC servicer. AccountsService has several jobs, and each base class answers the RPCs of one."""

from dataclasses import dataclass

from fairtable_accounts.identity.account_closure import AccountClosureRpc
from fairtable_accounts.identity.audit_log import AuditLogRpc
from fairtable_accounts.identity.bot_accounts import BotAccountsRpc
from fairtable_accounts.identity.current_names import CurrentNamesRpc
from fairtable_accounts.identity.moderation import ModerationRpc
from fairtable_accounts.identity.own_name import OwnNameRpc
from fairtable_accounts.identity.profiles import ProfilesRpc
from fairtable_accounts.identity.roles import RolesRpc
from fairtable_accounts.identity.sessions import SessionsRpc
from fairtable_accounts.ratings.rpc import RatingsRpc
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceServicer


@dataclass
class AccountsRpc(
    SessionsRpc,
    ProfilesRpc,
    OwnNameRpc,
    CurrentNamesRpc,
    RolesRpc,
    ModerationRpc,
    BotAccountsRpc,
    AuditLogRpc,
    AccountClosureRpc,
    RatingsRpc,
    AccountsServiceServicer,
):
    """It takes the fields of all its bases."""
