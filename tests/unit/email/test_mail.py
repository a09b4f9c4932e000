"""The mail settings, TLS, and what a mail and a roster's cell may hold."""

import ssl
from email import message_from_bytes, policy
from email.headerregistry import Address

import pytest
from aiosmtpd.smtp import AuthResult

from fairtable_files.roster import read_roster
from fairtable_messages.delivery.send_queue import TryLater
from fairtable_messages.email import mailing, notice_channel, own_address, smtp
from fairtable_messages.email.letters import Letter, without_links
from fairtable_runtime.mail_settings import MailSettings
from tests.support.limits import stated
from tests.support.mail import SENDER, SITE_URL, MailServer, certificate_for_localhost

LETTER = Letter(to="ann@example.org", language="en", subject="Hello", text="Hello")


def server_of(url, **others):
    settings = {"smtp_url": url, "mail_from": SENDER, "site_url": SITE_URL} | others
    return MailSettings.from_environment(**settings).mail_server()


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtps://u:p@mail.example.org", 465, "tls"),
        ("smtp://u:p@mail.example.org", 587, "starttls"),
        ("smtp://relay:25?starttls=no", 25, "none"),
        ("smtp://u:p@[::1]:25", 25, "none"),
        ("smtp://localhost.example.org", 587, "starttls"),
    ],
)
def test_mail_is_encrypted_unless_it_stays_on_the_machine_or_the_operator_says_so(url, port, encryption):
    assert (server_of(url).port, server_of(url).encryption) == (port, encryption)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"smtp_url": "smtp://u:hunter2@relay?starttls=no"}, "unencrypted"),
        ({"smtp_url": "smtp://u:hunter2/x@relay"}, "percent-encoded"),
        ({"smtp_url": "u:hunter2@relay"}, "cannot be read"),
        ({"site_url": ""}, "need FAIRTABLE_SITE_URL"),
        ({"site_url": "play.example.org"}, "FAIRTABLE_SITE_URL is"),
        ({"site_url": "https://example.org/play"}, "only a scheme"),
        *(({"mail_from": sender}, "FAIRTABLE_MAIL_FROM") for sender in ("", "club", "a@", "a@b.org, c@d.org")),
    ],
)
def test_a_bad_setting_is_named_and_the_password_is_not(settings, said):
    with pytest.raises(SystemExit, match=said) as refused:
        server_of("smtp://u:hunter2@relay", **settings)
    assert "hunter2" not in str(refused.value)


async def test_the_password_goes_only_to_a_server_whose_certificate_is_trusted(tmp_path, monkeypatch):
    logins, tls = [], ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate := certificate_for_localhost(tmp_path))

    def authenticator(server, session, envelope, mechanism, login):
        logins.append(login.password)
        return AuthResult(success=True)

    def send(mail):
        return smtp.SmtpClient(server_of(f"smtp://club:p%40ss@localhost:{mail.port}?starttls=yes")).send(LETTER)

    async with MailServer(authenticator=authenticator, auth_require_tls=False) as plain:
        with pytest.raises(TryLater, match="STARTTLS"):
            await send(plain)
    async with MailServer(authenticator=authenticator, tls_context=tls) as secure:
        with pytest.raises(TryLater, match="certificate is not trusted"):
            await send(secure)
        assert not logins
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        await send(secure)
    assert (logins, len(secure.mails)) == ([b"p@ss"], 1)


@pytest.mark.parametrize(
    "name", ["x\r\nBcc: a@b.org", "x\u2028\x85Bcc: a@b.org", "=?utf-8?q?=0D=0ABcc:_a@b.org?=", "Ё" * 200]
)
def test_a_name_stays_within_the_subject(name):
    sent = LETTER.model_copy(update={"subject": name}).message(Address("Клуб", "play", "example.org")).as_bytes()
    mail = message_from_bytes(sent, policy=policy.default)
    assert sent.isascii() and "Bcc" not in mail and mail.get_content().strip() == "Hello"
    assert "".join(mail["Subject"].split()) == "".join(name.split())


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Cup of 31.12.2026, 18:30 (2026-2027)", "Cup of 31.12.2026, 18:30 (2026-2027)"),
        ("J. R. O'Neil-Ёж", "J. R. O'Neil-Ёж"),
        ("https://buy.example.com/now", "https buy. example. com/now"),
        ("ｂｕｙ．рф a@b\u200d.org", "buy. рф a b. org"),
        ("Call +7 (900) 123-45-67 or 10.0.0.1", "Call … or …"),
    ],
)
def test_a_name_in_a_mail_to_a_stranger_is_no_link(name, shown):
    assert without_links(name) == shown


@pytest.mark.parametrize("header", ["Email", "E-mail address", "Эл. почта", "Электронный адрес", "Имейл"])
def test_a_roster_gives_each_players_address(header):
    cells = ["Ida <i@x.org>", " mailto:t@x.org.", "-", "p at x.org", "a@x.org b@x.org"]
    lines = [f"Player {letter},{cell}" for letter, cell in zip("ABCDE", cells, strict=True)]
    roster = read_roster("\n".join([f"Name,{header}", *lines]).encode())
    assert [row.email for row in roster.rows] == ["i@x.org", "t@x.org", None, "p at x.org", "a@x.org b@x.org"]


def test_the_players_addresses_are_taken_and_not_their_coachs():
    roster = read_roster(b"Name,Coach email,Email\nIda Moss,c@x.org,i@x.org\nTom Reed,c@x.org,t@x.org")
    assert [row.email for row in roster.rows] == ["i@x.org", "t@x.org"]


def test_the_figures_that_other_tests_lower_or_do_not_reach():
    assert stated("Confirmation mails from") == [own_address.CONFIRMATIONS_IN_ALL.most]
    assert stated("Password links for one account, and") == [own_address.WARNINGS.most]
    assert stated("Mails that hold only") == [notice_channel.FROM_PEOPLE.most]
    assert stated("Mailed links from the") == [mailing.FOR_ANYONE.site.most]
    rows = ("for one tournament", "from one director", "to one address", "from the")
    assert [stated(f"Mailed links {row}", 2)[0] for row in rows] == [limit.most for limit in mailing.FOR_APPROVED]
