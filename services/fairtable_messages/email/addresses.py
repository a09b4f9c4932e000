"""What counts as an address, and which addresses are the same."""

from email_validator import EmailNotValidError, validate_email

from fairtable_runtime.rpc import ApiError


def tidy_address(written: str) -> str:
    """In ASCII, which every server takes. No DNS look-up is made, so nobody can aim one."""
    try:
        address = validate_email(
            written.strip(), check_deliverability=False, allow_smtputf8=False, test_environment=True, strict=True
        )
    except EmailNotValidError as error:
        raise ApiError("invalid", f"that is not an email address. {error}", "bad_address") from None
    return str(address.ascii_email)


def mailbox_of(address: str) -> str:
    """For limits and opting out: `Ann+1@…` and `ann+2@…` reach one person."""
    local, _, domain = address.lower().rpartition("@")
    return f"{local.partition('+')[0]}@{domain}"
