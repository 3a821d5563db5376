from parlor_client.words import say

_HAND = "4C KC 3D 9D JD 4S KS AS 3H 6H 9H JH AH"

LESSON = [
    {
        "start": " ".join(f"{card} ? ? ?" for card in _HAND.split()),
        "text": say(
            "High cards take tricks, and tricks can cost points. "
            "Pass on your two aces and the king of spades."
        ),
        "play": "KSASAH",
        "wrong": say("Pick both aces and the king of spades, and press the button."),
    },
    {
        "moves": "? ? 5DQS8H no 2C 9C TC",
        "text": say(
            "The two of clubs leads, and all follow suit if they can. "
            "The first trick is safe, so get rid of your king."
        ),
        "play": "KC",
        "wrong": say("Keep the low club for later. Play the king of clubs."),
    },
    {
        "text": say("The highest club takes the trick, so you lead next. Lead your last club."),
        "play": "4C",
        "wrong": say("Play the four of clubs. With no clubs left, you can soon throw cards away."),
    },
    {
        "moves": "7C 5C 3C 8D TD KH",
        "text": say(
            "East has no diamonds, and has thrown in a heart. "
            "Each heart costs 1 point, so stay under the 10."
        ),
        "play": "[953]D",
        "wrong": say("The jack would take the trick, and the heart with it. Play a lower diamond."),
    },
    {
        "moves": "QC AC",
        "text": say(
            "You have no clubs, so you may play any card. "
            "The queen of spades costs 13 points. Give her away!"
        ),
        "play": "QS",
        "wrong": say("This is your chance to lose the queen of spades."),
    },
    {
        "moves": "6C",
        "text": say(
            "East takes 13 points, and the fewest points win. "
            "But if one player takes all 26, the others get them instead."
        ),
    },
]
