"""Dice in words."""

from parlor_client.words import say_count


def counted(count: int, face: str) -> str:
    """Such as "3 fours". Each face has its own message, as its word may change with the count."""
    match face:
        case "1":
            return say_count("{count} one", "{count} ones", count)
        case "2":
            return say_count("{count} two", "{count} twos", count)
        case "3":
            return say_count("{count} three", "{count} threes", count)
        case "4":
            return say_count("{count} four", "{count} fours", count)
        case "5":
            return say_count("{count} five", "{count} fives", count)
    return say_count("{count} six", "{count} sixes", count)
