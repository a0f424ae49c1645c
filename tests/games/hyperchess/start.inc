# Hyperchess at its first prompt, on both machines, with the tune skipped.
#
# b$ is the board, s$ the shields and a$ the bolts, from A8 to H1. White's ships are the capitals.
# The prompt ignores a space, so the tests put one between commands.

machine ts2068, zx48
load ../../../tapes/hyperchess.toml from chesslodr
wait routine tune
press SPACE now
wait text "TO MOVE"
wait input
