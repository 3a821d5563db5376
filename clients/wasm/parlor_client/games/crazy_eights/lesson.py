from parlor_client.words import say

# The other hand stays hidden, as it would in a game.
LESSON = [
    {
        "start": "5H ? KC ? 8S ? 3D ? 9D ? JD ? QC ? 9S 9D 2D 3D 6D JD JH",
        "text": say("Be first to get rid of your cards. Play one of the top card's suit."),
        "play": "5H",
        "wrong": say("The top card is a heart, and you hold one."),
    },
    {
        "moves": "QH",
        "text": say("A card of the same rank will do too. That changes the suit."),
        "play": "QC",
        "wrong": say("The top card is a queen, and you hold one."),
    },
    {
        "moves": "draw ? pass",
        "text": say("Red had to draw. An eight fits any card, so save yours, and play the king."),
        "play": "KC",
        "wrong": say("Keep the eight for when nothing else fits."),
    },
    {
        "start": "5H ? KC ? 2C ? 3D ? 9D ? JD ? 4C ? 9S 9D 2D 3D 6D JD JH 5H 5S",
        "text": say("Another hand. Nothing fits here, so draw a card."),
        "play": "draw",
    },
    {
        "moves": "8D",
        "text": say("An eight! You may play what you drew. Name the suit that you hold."),
        "play": "8DC",
        "wrong": say("Choose the eight, and then clubs."),
    },
    {"text": say("Now Red must play a club or an eight, or draw. The first with no cards wins.")},
]
