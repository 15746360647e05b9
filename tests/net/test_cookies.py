import pytest

from podmill.net.address import Address
from podmill.net.client import HttpClient
from podmill.net.cookies import Cookies
from tests.support.host import Host


def test_a_cookie_lasts_for_one_chain_of_redirects_and_stays_with_its_host(host):
    def feed(exchange):
        admitted = exchange.headers["Cookie"] == "seen=1"
        exchange.reply(status=301, headers={"Location": elsewhere if admitted else "/check"})

    host.serve("/check", "", 301, {"Location": "/feed", "Set-Cookie": "seen=1; Path=/"})
    url = host.handle("/feed", feed)
    with Host() as other, HttpClient() as client:
        elsewhere = other.serve("/feed", "The feed")
        responses = [client.scope(url).request("GET", url) for _ in range(2)]
    assert {(it.body, it.moved_to) for it in responses} == {(b"The feed", host.url("/check"))}
    assert [it.headers["Cookie"] for it in host.requests] == [None, None, "seen=1"] * 2
    assert [it.headers["Cookie"] for it in other.requests] == [None, None]


@pytest.mark.parametrize(
    ("attributes", "url", "is_sent"),
    [
        ("", "http://www.show.co.uk/feed", True),
        ("", "https://cdn.www.show.co.uk/", False),
        ("", "https://www.show.co.uk:8443/", False),
        ("Domain=show.co.uk", "https://cdn.show.co.uk/", True),
        ("Domain=show.co.uk", "https://myshow.co.uk/", False),
        ("Domain=co.uk", "https://other.co.uk/", False),
        ("Domain=other.test", "https://other.test/", False),
        ("Secure", "http://www.show.co.uk/", False),
        ("Path=/members", "https://www.show.co.uk/", False),
        ("Max-Age=0", "https://www.show.co.uk/", False),
    ],
)
def test_a_cookie_goes_only_where_it_belongs(attributes, url, is_sent):
    cookies = Cookies()
    cookies.take(Address.parse("https://www.show.co.uk/"), [f"a=1; {attributes}"])
    assert cookies.header_for(Address.parse(url)) == ("a=1" if is_sent else None)
