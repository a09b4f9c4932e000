"""A private certificate authority. Every certificate is good for both ends of a connection."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

AUTHORITY_DAYS, CERTIFICATE_DAYS = 3650, 730
_TITLE = "fairtable authority"


def new_key() -> bytes:
    return ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)


class Authority:
    def __init__(self, key: bytes) -> None:
        self._key = _read_key(key)

    def own_certificate(self) -> bytes:
        builder = self._builder(_TITLE, self._key, AUTHORITY_DAYS, signs_others=True)
        return builder.sign(self._key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)

    def certify(self, key: bytes, holder: str, hosts: Sequence[str]) -> bytes:
        uses = [ExtendedKeyUsageOID.SERVER_AUTH, ExtendedKeyUsageOID.CLIENT_AUTH]
        builder = (
            self._builder(holder, _read_key(key), CERTIFICATE_DAYS, signs_others=False)
            .add_extension(x509.SubjectAlternativeName(map(alternative_name, hosts)), critical=False)
            .add_extension(x509.ExtendedKeyUsage(uses), critical=False)
        )
        return builder.sign(self._key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)

    def _builder(
        self, title: str, key: ec.EllipticCurvePrivateKey, days: int, signs_others: bool
    ) -> x509.CertificateBuilder:
        usage = x509.KeyUsage(
            digital_signature=True,
            key_cert_sign=signs_others,
            crl_sign=signs_others,
            content_commitment=False,
            key_encipherment=False,
            data_encipherment=False,
            key_agreement=False,
            encipher_only=False,
            decipher_only=False,
        )
        return (
            x509.CertificateBuilder(_name(_TITLE), _name(title), key.public_key(), x509.random_serial_number())
            # Another machine's clock may be behind ours.
            .not_valid_before(datetime.now(UTC) - timedelta(days=1))
            .not_valid_after(datetime.now(UTC) + timedelta(days=days))
            .add_extension(x509.BasicConstraints(ca=signs_others, path_length=None), critical=True)
            .add_extension(usage, critical=True)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()), critical=False)
        )


def _name(title: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, title)])


def _read_key(pem: bytes) -> ec.EllipticCurvePrivateKey:
    if not isinstance(key := serialization.load_pem_private_key(pem, None), ec.EllipticCurvePrivateKey):
        raise ValueError("not an elliptic-curve key")
    return key
