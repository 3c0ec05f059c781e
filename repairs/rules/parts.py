"""Which job gets which parts."""

from collections.abc import Iterable

from repairs.rules.tables import Part

PartKey = tuple[str, int | None]  # the kind of part, and the system that it fits
Parts = tuple[tuple[PartKey, int], ...]
Pool = dict[PartKey, int]

SPARES: PartKey = (Part.SPARES, None)


def part_key(part: str, system: int | None) -> PartKey:
    return SPARES if part == Part.SPARES else (part, system)


def parts_for(system: int, quantities: Iterable[tuple[str, int]]) -> Parts:
    return tuple((part_key(part, system), number) for part, number in quantities if number)


def pick(needs: Parts, pool: Pool) -> tuple[Parts, Parts]:
    """What the pool can give towards these needs, and what would still be lacking."""
    for key, number in needs:
        if pool.get(key, 0) < number:
            return _pick_short(needs, pool)
    return needs, ()


def _pick_short(needs: Parts, pool: Pool) -> tuple[Parts, Parts]:
    found: Pool = {}
    lacking = []
    for key, number in needs:
        if there := min(pool.get(key, 0), number):
            found[key] = there
    for key, number in needs:
        short = number - min(pool.get(key, 0), number)
        if short and key[0] == Part.CRITICAL:  # a whole replacement can stand in for it
            whole = (Part.REPLACEMENT, key[1])
            if spare := min(pool.get(whole, 0) - found.get(whole, 0), short):
                found[whole] = found.get(whole, 0) + spare
                short -= spare
        if short:
            lacking.append((key, short))
    return tuple(found.items()), tuple(lacking)


def as_parts(pool: Pool) -> Parts:
    return tuple(item for item in pool.items() if item[1])


def add(pool: Pool, parts: Parts) -> None:
    for key, number in parts:
        pool[key] = pool.get(key, 0) + number


def take(pool: Pool, parts: Parts) -> None:
    for key, number in parts:
        pool[key] -= number


def take_what_there_is(pool: Pool, parts: Parts) -> None:
    for key, number in parts:
        pool[key] = max(pool.get(key, 0) - number, 0)
