import ifaddr
import pytest

from motorpool.hosting import address
from motorpool.hosting.settings import allowed_hosts


@pytest.fixture
def laptop(monkeypatch):
    """With a container bridge, a VPN and an unplugged port beside its Wi-Fi."""
    ips = [
        "127.0.0.1",
        "172.17.0.1",
        "100.90.1.2",
        "169.254.3.4",
        "192.168.1.20",
        ("fe80::1", 0, 2),
    ]
    adapters = [ifaddr.Adapter("card", "card", [ifaddr.IP(ip, 24, "card")]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_listening_everywhere_puts_the_home_network_first_and_allows_the_rest(laptop):
    urls = address.urls("0.0.0.0", 8000)
    hosts = ["192.168.1.20", "172.17.0.1", "100.90.1.2", "127.0.0.1"]
    assert urls == [f"http://{host}:8000" for host in hosts]
    assert set(hosts) <= set(allowed_hosts(urls))


@pytest.mark.parametrize(("host", "in_url"), [("127.0.0.1", "127.0.0.1"), ("::1", "[::1]")])
def test_listening_on_one_address_names_only_that(laptop, host, in_url):
    urls = address.urls(host, 8001)
    assert urls == [f"http://{in_url}:8001"]
    assert allowed_hosts(urls)[0] == in_url
