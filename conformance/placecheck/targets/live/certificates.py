"""Throw-away certificates for servers on loopback."""

import ipaddress
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

# A certificate rotator replaces what expires within 90 days.
_LIFETIME = timedelta(days=365)


def _key_pem(key: rsa.RSAPrivateKey) -> bytes:
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
    )


def issue(authority: str, names: Sequence[str]) -> dict[str, bytes]:
    ca_key, key = (rsa.generate_private_key(65537, 2048) for _ in range(2))
    now = datetime.now(UTC)

    def named(name: str) -> x509.Name:
        return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])

    def signed(subject: str, own: rsa.RSAPrivateKey, *extensions: x509.ExtensionType) -> bytes:
        builder = x509.CertificateBuilder(
            named(authority),
            named(subject),
            own.public_key(),
            x509.random_serial_number(),
            now - timedelta(hours=1),
            now + _LIFETIME,
        )
        identifiers = (
            x509.SubjectKeyIdentifier.from_public_key(own.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(ca_key.public_key()),
        )
        for extension in (*extensions, *identifiers):
            builder = builder.add_extension(
                extension, critical=isinstance(extension, x509.BasicConstraints | x509.KeyUsage)
            )
        return builder.sign(ca_key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)

    signs = x509.KeyUsage(True, False, True, False, False, True, False, False, False)
    addresses = [x509.IPAddress(ipaddress.ip_address("127.0.0.1")), *map(x509.DNSName, names)]
    return {
        "ca.crt": signed(
            authority,
            ca_key,
            x509.BasicConstraints(True, None),
            signs,
            x509.SubjectAlternativeName([x509.DNSName(authority)]),
        ),
        "ca.key": _key_pem(ca_key),
        "tls.crt": signed(
            "127.0.0.1",
            key,
            x509.SubjectAlternativeName(addresses),
            x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]),
        ),
        "tls.key": _key_pem(key),
    }
