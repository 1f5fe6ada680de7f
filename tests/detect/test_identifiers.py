"""Each case marks what must be found as «CATEGORY text». All else must stay."""

import re

import pytest

from inglenook.detect.identifiers import find_identifiers
from inglenook.detect.secrets import holds_secret

CONTACTS = [
    "Write to «EMAIL jo.o'neil+x@mail.example.co.uk».",
    "it is «EMAIL sam dot hale at example dot net» ok",
    "🎉 «EMAIL a@example.org» 🎉 «EMAIL A@EXAMPLE.ORG»",
    "-«EMAIL jo@example.org» +«EMAIL al@example.org»",
    "«EMAIL jo.smith @ gmail.com»",
    "«EMAIL jo at gmail.com»",
    "email me at «EMAIL jo.smith at example.org»",
    "From: Jo <«EMAIL jo\u200b@exam\u200bple.org»>",
    "«EMAIL ｊｏ＠ｅｘａｍｐｌｅ．ｏｒｇ»",
    "Try «PHONE +33 6 12 34 56 78» or «PHONE (415) 555-0132».",
    "It's «PHONE 07700 900123».",
    "call «PHONE 5550132» later",
    "«PHONE 415-555-0134» «PHONE 415-555-0135»",
    "«PHONE 020 7946 0958» «PHONE 020 7946 0959»",
    "«PHONE +44 20 7946 0958» «PHONE 07700 900123»",
    "«PHONE 415-555-0134» (9-5)",
    "«PHONE 07700 900123» 9am",
    "2024-01-15 «PHONE 07700 900123»",
    "«PHONE 415-555-0134x12»",
    "«PHONE +1 (415) 555 - 0134»",
    "«PHONE 4155550134»",
    "Jo«PHONE +14155550134»",
    "call «PHONE 555-0134» or «PHONE 555-0199»",
    "«PHONE +44 (0)20 7946 0958»",
    "«PHONE +52 415 555 0134»",
    "«PHONE 98765 43210»",
    "«PHONE ０７７００\u00a0９００１２３» or «PHONE ٠٧٧٠٠ ٩٠٠١٢٤»",
    "«PHONE 415\u2011555\u200b\u20110134»",
    "ring us on «PHONE +44 20\r\n7946 0958» today",
    "«PHONE +44 20 7946 0958»\n2 things to note",
    "M: «PHONE 9123 4567»",
    "电话«PHONE 13812345678»谢谢",
    "my number is «PHONE four one five, five five five, oh one three four»",
]
ADDRESSES = [
    "Post it to «ADDRESS 221B Baker Street, NW1 6XE».",
    "We are at «ADDRESS 9 Elm Ave, Salem, OR 97301» now.",
    "«ADDRESS 42 Broadway, New York, NY 10004»",
    "«ADDRESS 350 5th ave»",
    "«ADDRESS SW1A1AA»",
    "«ADDRESS 1600 Pennsylvania Ave NW, Washington, DC 20500»",
    "send it to «ADDRESS 14 elm road», thanks",
    "my postcode is «ADDRESS sw1a 1aa»",
    "«ADDRESS 12 Oak Drive» needs a roof",
    "I live at «ADDRESS 7 Mill Close, Hexham NE46 1AB». Draft a letter.",
    "Jo\n«ADDRESS Flat 4, Rose Court\n18 Canal Road\nLeeds\nLS12 2AB\nUnited Kingdom»\n\nDear Sir",
    "> «ADDRESS 500 W Lake St., Suite 30\r\n> Chicago, IL 60661»\r\n> Tel: «PHONE 312-555-0100»",
    "«ADDRESS 77 KING STREET WEST, TORONTO, ON M5K 1A1»",
    "«ADDRESS Unit 5/22 Beach Rd, Bondi NSW 2026» is for sale",
    "«ADDRESS 12 Oak Road»\nPlease come early.",
    "«ADDRESS 12 Oak Road, Leeds» is where we meet.",
    "Ship to «ADDRESS Hauptstraße 5, 10115 Berlin, Germany» by Friday",
    "«ADDRESS berliner straße 12a, 80331 münchen»",
    "«ADDRESS 15 rue de la Paix, 75002 Paris»",
    "«ADDRESS Calle de Alcalá, 45, 28014 Madrid»",
    "«ADDRESS Via Roma 10, 20121 Milano»",
    "«ADDRESS Rua Augusta, 1500 - Consolação, São Paulo - SP, 01304-001»",
    "«ADDRESS Keizersgracht 123, 1015 CJ Amsterdam»",
    "«ADDRESS ul. Długa 5/7, 00-238 Warszawa»",
    "«ADDRESS Storgatan 3, 114 55 Stockholm»",
    "«ADDRESS ул. Ленина, д. 5, кв. 12»",
    "«ADDRESS Flat 302, Green Park Apartments, MG Road, Pune 411001»",
    "«ADDRESS 東京都新宿区西新宿2-8-1»",
    "«ADDRESS PO Box 42, Nome, AK 99762»",
    "«ADDRESS House No. 9, Sector 4, Rohini, Delhi - 110085»",
    "«ADDRESS Blk 20 Bedok South Ave 2 #05-11 Singapore 460020»",
    "Address: «ADDRESS Vinohradská 48, Praha»",
    "Address: «ADDRESS Rose Cottage, Little Snoring, Norfolk»\nAge: 40",
    "I live on «ADDRESS maple street» and like it",
    "Meet at «ADDRESS the corner of Pine Street and 4th».",
    "CV | «ADDRESS Austin, TX 78701» | «PHONE 512-555-0142»",
]
NUMBERS = [
    "Pay with «CARD 4111 1111 1111 1111» «CARD 12/27», CVV: «CARD 123»",
    "«CARD 378282246310005» and «CARD 5555-5555-5555-4444»",
    "my card is «CARD 4000 1234 5678 9011»",
    "the Visa ending in «CARD 4242»",
    "«ACCOUNT GB82 WEST 1234 5698 7654 32» was closed, as was «ACCOUNT nl91abna0417164300».",
    "IBAN: «ACCOUNT DE00 1234 5678 9012 3456 78» has a typo",
    "Sort code «ACCOUNT 20-00-00», account number «ACCOUNT 55779911».",
    "routing # «ACCOUNT 021000021», BIC: «ACCOUNT DEUTDEFF»",
    "«ACCOUNT 1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa» or «ACCOUNT 0x" + "a1b2" * 10 + "»",
    "«ID 078-05-1120», «ID AB 12 34 56 C», «ID 12345678Z», «ID 390.533.447-05»",
    "«ID rssmra85t10a562s» and «ID 131052-308T»",
    "My passport number is «ID X1234567» and expires in 2030.",
    "ssn «ID 078051120»",
    "NHS no. «ID 943 476 5919»",
    "Driver's license: «ID D123-4567-8901»",
    "my number plate is «ID ab12 cde» and it is blue",
    "The car, «ID LK19 XYZ», has VIN «ID 1HGCM82633A004352».",
    "Where is order #«ID 112-7734921-0045817»? Invoice «ID INV-2024-0042» is paid.",
    "**Policy Number:** «ID HX/55102/9»\nStudent ID:\n«ID s1234567»",
    "My booking reference is «ID QXZPLM».",
    "my library number is «ID 29001»",
    '{"patient_id": "«ID 4821337»", "page": 20481}',
    "Order numbers «ID 55102», «ID 55103» and «ID 55110»",
    "DOB: «BIRTHDATE 04/11/1990», seen 05/06/2024",
    "She was born in Leeds on «BIRTHDATE March 3rd, 1987».",
    "my birthday is the «BIRTHDATE twenty-first of june»",
    '"date_of_birth": "«BIRTHDATE 1990-11-04»"',
    "Date of birth (dd/mm/yyyy):\n«BIRTHDATE 04.11.90»",
    "«BIRTHDATE 4 Nov» is my son's birthday",
    "name,dob,total,password\nJo,«BIRTHDATE 1990-11-04»,20481,«SECRET sunshine»",
    "| Item | Employee ID |\n|---|---|\n| 77120 | «ID 48213» |",
]
MACHINES = [
    "from «IP 203.0.113.9»:443 to «IP 192.168.1.20»/24.",
    "inet6 «IP fe80::1c2b:3aff:fe4d:5e6f» ether «IP 3c:22:fb:01:9a:7e»",
    "[«IP 2001:db8::1»]:80",
    "Follow «HANDLE @jo_bakes» or «HANDLE @jo@example.social».",
    "«HANDLE @priya» can you look?",
    "My username is «HANDLE bluefinch», discord: «HANDLE finch#0042»",
    "https://www.linkedin.com/in/«HANDLE jo-bloggs-12ab»/ and github.com/«HANDLE jbloggs»",
    "my repo github.com/«HANDLE jbloggs»/notes",
    'File "/home/«HANDLE jbloggs»/app.py", /users/«HANDLE jo»/x',
    r"C:\Users\«HANDLE Jo Bloggs»\Desktop and c:\\users\\«HANDLE jo»\\a.txt",
    "/mnt/c/Users/«HANDLE jo»/src and file:///Users/«HANDLE jo»/a",
    "«HANDLE jo@thinkpad»:~$ ls",
    "Failed password for «HANDLE jbloggs» from «IP 198.51.100.7» port 22",
    "My site is «LINK jo-bakes.example». Is it slow?",
    "Portfolio: «LINK https://jo.example.org/work»",
    "See («LINK https://docs.google.com/document/d/1aB2cD3eF4gH5iJ6kL7/edit»).",
    "Join «LINK https://us02web.zoom.us/j/81234567890?pwd=abc123XYZ»",
]
SECRETS = [
    "export DB_PASSWORD=«SECRET swordfish»",
    'client = Client(api_key="«SECRET 0a1b2c3d4e5f»", retries=3)',
    '{"password": "«SECRET correct horse»", "remember": true}',
    "password: «SECRET s3cr3t!»\nport: 5432",
    "My wifi password is «SECRET Tr0ub4dor&3». Is it good?",
    "the password for my bank is «SECRET marmalade»",
    "my passphrase is «SECRET purple monkey dishwasher».",
    "I use «SECRET hunter2» as my password",
    "My PIN is «SECRET 4821» and the door code «SECRET 1907#».",
    "Why is «SECRET sk-" + "a1B2" * 8 + "» refused?",
    "«SECRET ghp_" + "x9Y" * 12 + "» «SECRET AKIA" + "Q7" * 8 + "»",
    "Authorization: Bearer «SECRET abc.def-12345»",
    "«SECRET eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln»",
    "postgres://«SECRET app:p@ss/w0rd»@db.example.org:5432/shop",
    "Server=db;User Id=«HANDLE shop»;Password=«SECRET Pa55word»;Encrypt=true",
    "https://example.org/a?page=2&access_token=«SECRET abcdef123»&x=1",
    "curl -u «SECRET jo:hunter2» localhost; mysql -u root -p«SECRET hunter2» shop",
    "«SECRET -----BEGIN RSA PRIVATE KEY-----\n"
    + "MIIE" * 16
    + "\nAb==\n-----END RSA PRIVATE KEY-----» ok",
    "«SECRET -----BEGIN PRIVATE KEY-----\n" + "MIIE" * 16 + "»\nWhy is it cut short?",
    "deploy --token «SECRET xyz12345abc» --verbose",
    "seed phrase: «SECRET " + "apple river stone " * 3 + "cloud tiger lamp».",
    "try «SECRET q7Rk2ZpX9vLm4TbW8nYc3HdJ6f»",
]
ORDINARY = [
    "What is 987654321 divided by 3.14159265?",
    "Between 2019-2024, or on 2024-01-15, or 01/02/2023 at 10:30:15.",
    "Sort 10 20 30 40 50, then 2016 2017 2018 2019.",
    "It costs $1 250 000, or 1,250,000.00, or €1299.99.",
    "A 20 minute drive, or 5 km of road.",
    "ISBN 978-3-16-148410-0 and ISBN 0-306-40615-2",
    "Is the M2 8GB enough?",
    "Look at the dot product",
    "logo@2x.png",
    "3 good street food dishes",
    "10 Thai street food ideas",
    "3 Google Drive plans",
    "5 Supreme Court cases",
    "0 1 1 2 3 5 8 13 21",
    "Call it 1000000 dollars",
    "Send it via USB 3 or place 2 eggs in a pan.",
    "the intersection of art and science",
    "Upgrade from 3.11.7 to 1.2.3.4, or version 10.0.19.41",
    "Listen on 127.0.0.1, 0.0.0.0 or ::1 with mask 255.255.255.0",
    "x[1::2] and std::add",
    "git revert 9fceb02d0ae598e95dc970b74767f19372d61af8 or a1b2c3d",
    "Order 25000 units, order 66 and a 2024 policy.",
    "Fix issue #12345 on line 1024, error code 0x80070005, CVE-2021-44228",
    "Who was born on 4 July 1976? Darwin was born on 12 February 1809.",
    "@app.route('/')\n@login_required\ndef home(): pass",
    "@media (min-width: 600px) { a { color: #123456 } }\n@import 'a.css';",
    "npm i @types/node react@18; meet @5pm",
    "/home/user/app, C:\\Users\\Public and GET /users/42/posts",
    "password = request.form['password']\ntoken = tokens[i]\nmax_tokens=4096",
    "def login(username: str, password: str): connect(user=user, password=password)",
    'API_KEY="your-api-key"\nTOKEN=${TOKEN}\nkey = os.environ["KEY"]',
    "My password is too weak, and my username is taken. The password is incorrect.",
    "if password is None:\n    token = token[:-1]",
    "I live on 500 dollars and get 28 mpg highway. This address is 16 octets.",
    "I was born in Leeds and moved here on 3 March 2010.",
    "[[0.12345, 0.98765]]",
    "User: hello\nAssistant: hi",
    "AbstractSingletonProxyFactoryBean2Impl in main.py and README.md",
]
ONLY_STRICT = [
    "Look at «LINK example.com» or «LINK https://example.org/post/4155550134».",
    "Is «LINK https://github.com/psf/requests» maintained?",
    "I was born in «BIRTHDATE 1987».",
    "Pinned at «ADDRESS 51.50135, -0.14189» or «ADDRESS 48°51'30\"N 2°17'40\"E»",
    "Plumbers near «ADDRESS 97301»?",
    "A flat off «ADDRESS Canal Road»",
    "They quoted «ID 88213407» and «ID ZX-449210».",
]
_MARK = re.compile(r"«[A-Z]+ |»")


def marked(text, strict):
    for start, end, category in reversed(find_identifiers(text, strict=strict)):
        text = f"{text[:start]}«{category} {text[start:end]}»{text[end:]}"
    return text


@pytest.mark.parametrize("case", CONTACTS + ADDRESSES + NUMBERS + MACHINES + SECRETS)
def test_identifiers_are_found_whole(case):
    assert marked(_MARK.sub("", case), strict=False) == case


@pytest.mark.parametrize("case", CONTACTS + ADDRESSES + NUMBERS + MACHINES + SECRETS)
def test_strict_hides_at_least_as_much(case):
    text = _MARK.sub("", case)
    wider = find_identifiers(text, strict=True)
    for span in find_identifiers(text):
        assert any(each.start <= span.start and span.end <= each.end for each in wider)


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_figures_and_code_stay(text, strict):
    assert marked(text, strict) == text


@pytest.mark.parametrize("case", ONLY_STRICT)
def test_strict_also_hides_what_may_identify(case):
    text = _MARK.sub("", case)
    assert (marked(text, strict=False), marked(text, strict=True)) == (text, case)


@pytest.mark.parametrize(
    "text", ["git@github.com:foo/bar.git", "call f(12345678), text size 1200 1600"]
)
def test_lookalikes_of_contact_details_stay(text):
    assert marked(text, strict=False) == text


@pytest.mark.parametrize("case", SECRETS)
def test_what_is_masked_as_a_secret_is_known_to_hold_one(case):
    assert holds_secret(_MARK.sub("", case))


def test_talk_of_keys_and_pins_holds_no_secret():
    assert not holds_secret("I collect enamel pins and play in the key of C.")
