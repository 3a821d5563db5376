"""The page's `parlorCrypto`, against the RFC and against libsodium."""

from random import Random

import pytest
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from parlor_client.platforms.sodium import Sodium
from parlor_web.builder.crypto import CRYPTO, PACKAGES, crypto_script
from parlor_web.errors import SiteError
from tests.support.pages import player
from tests.support.signatures import RFC_8032, cases
from tests.web.sites import settings_of, static_host

# The page sets `parlorBoot` when the client is imported, just before it starts it.
NOTE_THE_START = """
    let boot;
    Object.defineProperty(window, "parlorBoot", {
        get: () => boot,
        set: (value) => ([boot, window.beforeTheStart] = [value, typeof parlorCrypto]),
    });
"""


@pytest.fixture(scope="module")
async def page(chromium, site):
    """Under plain HTTP, where a browser has no WebCrypto."""
    with static_host(site) as host:
        async with player(chromium, f"http://parlor.test:{host.server_port}") as visitor:
            await visitor.page.add_init_script(NOTE_THE_START)
            await visitor.visit()
            await visitor.ready()
            yield visitor.page


async def call(page, function, calls):
    script = f"(calls) => calls.map((each) => parlorCrypto.{function}(...each))"
    return await page.evaluate(script, [list(each) for each in calls])


def libsodium_accepts(public_key, message, signature):
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(*map(bytes.fromhex, (message, signature)))
    except CryptoError:
        return False
    return True


async def test_it_is_there_before_the_client_starts(page):
    assert await page.evaluate("[isSecureContext, beforeTheStart]") == [False, "object"]


async def test_keys_and_signatures_are_the_rfcs(page):
    for seed, public_key, message, signature in RFC_8032:
        assert await call(page, "publicKey", [[seed]]) == [public_key]
        assert await call(page, "sign", [[seed, message]]) == [signature]


async def test_the_page_and_libsodium_make_the_same_signatures(page):
    random = Random(0)
    for size in (0, 1, 47, 48, 63, 64, 111, 112, 128, 100_000):
        seed, message = random.randbytes(32), random.randbytes(size)
        key = SigningKey(seed)
        public_key, signature = bytes(key.verify_key).hex(), key.sign(message).signature.hex()
        assert await call(page, "publicKey", [[seed.hex()]]) == [public_key]
        assert await call(page, "sign", [[seed.hex(), message.hex()]]) == [signature]
        assert await call(page, "verify", [[public_key, message.hex(), signature]]) == [True]


def test_libsodium_judges_the_edge_cases_as_expected():
    assert [case.name for case in cases() if libsodium_accepts(*case[1:4]) != case.valid] == []


async def test_the_page_judges_the_edge_cases_as_libsodium_does(page):
    every = cases()
    verdicts = zip(every, await call(page, "verify", [case[1:4] for case in every]), strict=True)
    assert [case.name for case, verdict in verdicts if verdict is not case.valid] == []


async def test_what_is_not_lower_case_hex_is_refused_without_an_exception(page):
    good = RFC_8032[2][1:]
    calls = [
        [*good[:place], odd, *good[place + 1 :]]
        for place, text in enumerate(good)
        for odd in (None, 7, [text], "", "zz", text.upper(), text[:-1], f"{text}\n", f"0x{text}")
    ]
    assert await call(page, "verify", [good, [], *calls]) == [True] + [False] * (1 + len(calls))


async def test_the_page_and_libsodium_work_out_the_same_secrets(page):
    random, sodium = Random(0), Sodium()
    seeds = [random.randbytes(32).hex() for _ in range(6)]
    keys = [sodium.public_key(seed) for seed in seeds]
    ours = await call(page, "sharedSecret", [[seeds[0], key] for key in keys])
    assert ours == [sodium.shared_secret(seed, keys[0]) for seed in seeds]
    assert {len(secret) for secret in ours} == {64}


async def test_the_page_shares_no_secret_with_a_key_that_libsodium_refuses(page):
    random, seed = Random(0), RFC_8032[0].seed
    # Among random bytes, half are no point, and most points have a part of small order.
    keys = [*{case.public_key for case in cases()}, "", "zz", RFC_8032[1].public_key[:-2]]
    keys += [random.randbytes(32).hex() for _ in range(60)]
    expected = [Sodium().shared_secret(seed, key) or "" for key in keys]
    assert await call(page, "sharedSecret", [[seed, key] for key in keys]) == expected
    assert 2 < sum(map(bool, expected)) < len(keys) / 2


@pytest.mark.parametrize("library", ["noble", "libsodium"])
async def test_the_page_and_libsodium_mask_cards_alike_and_refuse_the_same_points(page, library):
    random = Random(0)
    if library == "libsodium":
        await page.evaluate("parlorBoot.run('sodium.js')")
    assert await page.evaluate("/sodium/.test(parlorCrypto.multiply)") == (library == "libsodium")
    points = [bytes.fromhex(case.public_key) for case in cases()]
    points += [random.randbytes(32) for _ in range(60)]
    # Second spellings of points: y is past the field's prime.
    points += [
        (2**255 - y + sign).to_bytes(32, "little") for y in range(1, 20) for sign in (0, 2**255)
    ]
    pairs = [(random.choice([1, random.getrandbits(252)]), point) for point in points]
    expected = [(Sodium().multiply(*pair) or b"").hex() for pair in pairs]
    assert await call(page, "multiply", [[hex(n), point.hex()] for n, point in pairs]) == expected
    assert 20 < sum(map(bool, expected)) < len(points) - 60


async def test_the_page_and_libsodium_encrypt_alike(page):
    random = Random(0)
    for size in (0, 1, 15, 16, 17, 63, 64, 65, 127, 128, 129, 1000, 16_384, 100_001):
        key, nonce = random.randbytes(32).hex(), random.randbytes(24)
        data, context = random.randbytes(size), random.randbytes(size % 37)
        sealed = Sodium().encrypt(key, nonce, data, context).hex()
        for function, given, made in (
            ("encrypt", data.hex(), sealed),
            ("decrypt", sealed, data.hex()),
        ):
            assert await call(page, function, [[key, nonce.hex(), given, context.hex()]]) == [made]


async def test_nothing_that_was_changed_or_cut_short_is_decrypted(page):
    key, nonce, context = bytes(range(32)), bytes(range(24)), b"room"
    good = [key, nonce, Sodium().encrypt(key.hex(), nonce, b"move 4", context), context]
    calls = [
        [each.hex() for each in (*good[:place], odd, *good[place + 1 :])]
        for place, part in enumerate(good)
        for at in range(len(part))
        for odd in (part[:at], part[:at] + bytes([part[at] ^ 1]) + part[at + 1 :])
    ]
    assert await call(page, "decrypt", calls) == [None] * len(calls)


def test_every_pinned_module_is_reached_and_the_script_is_small(site):
    path = site / settings_of(site)["files"][CRYPTO]["url"]
    for package, (_, files) in PACKAGES.items():
        for name in files.keys() - {"LICENSE"}:
            assert f'modules["{package}/{name}"] = ' in path.read_text()
    assert path.with_suffix(".js.br").stat().st_size < 28_000


def test_a_module_with_no_pin_stops_the_build():
    with pytest.raises(SiteError, match=r"reaches @noble/ciphers/aes\.js, which has no hash"):
        crypto_script({CRYPTO: b'import { a } from "@noble/ciphers/aes.js";\na();'}, {})
