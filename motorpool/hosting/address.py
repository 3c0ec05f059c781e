"""Where the site listens, and the addresses by which browsers reach it."""

import errno
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr
from django.core.management import CommandError

EVERYWHERE = ("0.0.0.0", "::")
# Likeliest to be the home network first: containers and VPNs favour the later ranges.
HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def urls(host: str, port: int) -> list[str]:
    """Every address of a site that listens on `host`, the best for links first."""
    hosts = [*network_addresses(), "127.0.0.1"] if host in EVERYWHERE else [host]
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in hosts]


def network_addresses() -> list[str]:
    """This machine's addresses, read from its adapters: nothing is sent."""
    found = [IPv4Address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: [ip not in network for network in HOME_NETWORKS])
    return [str(ip) for ip in usable]
