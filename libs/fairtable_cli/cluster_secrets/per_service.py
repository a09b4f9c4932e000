"""The secrets that each service is given."""

import json
import secrets
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from urllib.parse import unquote, urlsplit

from cryptography import x509
from cryptography.exceptions import InvalidSignature

from fairtable_cli.cluster_secrets.ca import Authority, alternative_name, new_key
from fairtable_cli.cluster_secrets.folder import SecretsFolder
from fairtable_cli.cluster_secrets.postgres_roles import init_sql, role_of
from fairtable_cli.failure import Failure
from fairtable_runtime import signing_keys
from fairtable_runtime.messaging import nats_config
from fairtable_runtime.rpc.service_auth import KINDS, callers_file, issue_credentials, pass_file
from fairtable_runtime.rpc.tls import BUS_NAME
from fairtable_runtime.settings import SiteSettings

SIGNERS = ("engine", "tournaments", "review")
NATS_HOSTS, POSTGRES, SITE = ("nats-1", "nats-2", "nats-3"), "postgres:5432", "localhost"


def write_keys(secrets_folder: SecretsFolder) -> None:
    """The originals lie in `keys/`, as in a data folder, where `rotate-key` and `restore` look for them."""
    data, keys = secrets_folder.folder, secrets_folder.folder / "keys"
    # The keys are this folder's, whichever a service started from this shell would use.
    site = SiteSettings(data=data)
    for original, copy in [
        (signing_keys.key_file(site), data / "engine" / "signing.key"),
        *((pass_file(keys, kind), data / kind / "pass") for kind in KINDS),
    ]:
        if copy.exists() and not original.exists():
            raise Failure(f"{original} is missing; copy {copy} there, or delete that too to have a new one made")
    signing_keys.draw_first_key(site)
    credentials = issue_credentials(keys)
    for kind in KINDS:
        secrets_folder.copy(f"{kind}/pass", pass_file(keys, kind).read_bytes())
        secrets_folder.copy(f"{kind}/callers.json", callers_file(keys).read_bytes())
    rotated = signing_keys.successions(site)
    for kind in SIGNERS:
        if rotated:
            secrets_folder.copy(f"{kind}/successions.json", signing_keys.successions_file(site).read_bytes())
        else:
            (data / kind / "successions.json").unlink(missing_ok=True)
        secrets_folder.copy(f"{kind}/signing.key", signing_keys.key_file(site).read_bytes())
    secrets_folder.copy("nats/users.conf", _conf({"authorization": nats_config.authorization(credentials)}))


def write_routes(secrets_folder: SecretsFolder, hosts: Sequence[str]) -> None:
    secrets_folder.keep("nats/routes.conf", lambda: _conf(nats_config.routes(hosts, secrets.token_hex(24))))


def write_store_urls(secrets_folder: SecretsFolder, address: str, asked: bool) -> None:
    passwords = {}
    for kind in KINDS:
        file = secrets_folder.folder / kind / "store"
        try:
            url = urlsplit(secrets_folder.keep(f"{kind}/store", partial(_new_url, kind, address)).decode().strip())
        except ValueError:
            url = urlsplit("")
        if url.username != role_of(kind) or not url.password:
            raise Failure(f"{file} is damaged: it must read postgresql://{role_of(kind)}:PASSWORD@HOST/DB")
        if asked and url.netloc.rpartition("@")[2] != address:
            raise Failure(f"{file} names another server than {address}; edit it, or delete it to have a new one made")
        passwords[kind] = unquote(url.password)
    secrets_folder.password("postgres/password")
    secrets_folder.copy("postgres/init.sql", init_sql(passwords).encode())


def write_certificates(secrets_folder: SecretsFolder, hosts: dict[str, list[str]], asked: Sequence[str]) -> datetime:
    """Gives the day on which the first of them runs out."""
    if (secrets_folder.folder / "authority/ca.crt").exists() and not (
        secrets_folder.folder / "authority/ca.key"
    ).exists():
        raise Failure(f"{secrets_folder.folder / 'authority/ca.key'} is missing; restore it from a backup")
    name = "authority/ca.key"
    try:
        authority = Authority(secrets_folder.keep(name, new_key))
        trusted = secrets_folder.keep(name := "authority/ca.crt", authority.own_certificate)
        ends = [(root := x509.load_pem_x509_certificate(trusted)).not_valid_after_utc]
        everyone = {kind: [kind] for kind in KINDS} | hosts | {"nats": [BUS_NAME, *hosts["nats"]]}
        for holder, names in everyone.items():
            file = secrets_folder.folder / holder / "tls.crt"
            if file.exists() and not file.with_suffix(".key").exists():
                raise Failure(f"{file} has lost its key; delete it to have a new one made")
            key = secrets_folder.keep(name := f"{holder}/tls.key", new_key)
            issued = secrets_folder.keep(f"{holder}/tls.crt", partial(authority.certify, key, holder, names))
            name = f"{holder}/tls.crt"
            (certificate := x509.load_pem_x509_certificate(issued)).verify_directly_issued_by(root)
            covered = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
            if holder in asked and (lacking := [host for host in names if alternative_name(host) not in covered]):
                more = ", and routes.conf beside it," if holder == "nats" else ""
                raise Failure(f"{file} is not for {lacking[0]}; delete it{more} to have a new one made")
            secrets_folder.copy(f"{holder}/ca.crt", trusted)
            ends.append(certificate.not_valid_after_utc)
    except (ValueError, TypeError, InvalidSignature):
        raise Failure(
            f"{secrets_folder.folder / name} is damaged, or not this authority's; restore or delete it"
        ) from None
    return min(ends)


def _new_url(kind: str, address: str) -> bytes:
    primary = "?target_session_attrs=read-write" if "," in address else ""
    return f"postgresql://{role_of(kind)}:{secrets.token_hex(24)}@{address}/fairtable{primary}\n".encode()


def _conf(settings: dict[str, object]) -> bytes:
    return "".join(f"{name}: {json.dumps(value, indent=2)}\n" for name, value in settings.items()).encode()
