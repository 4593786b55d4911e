"""Has an engine play a whole game against Fairy-Stockfish, which also judges every move.

python3 game.py ENGINE VARIANT white|black
"""

import re
import subprocess
import sys


class Engine:
    def __init__(self, program: str, variant: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True)
        self.ask("uci", "uciok")
        self.ask(f"setoption name UCI_Variant value {variant}\nisready", "readyok")

    def ask(self, commands: str, last: str) -> str:
        """What the engine prints, up to the line that starts with `last`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        text = ""
        for line in self.process.stdout:
            text += line
            if line.startswith(last):
                return text
        sys.exit(f"the engine ended during: {commands}")

    def moves(self, position: str) -> set[str]:
        text = self.ask(f"{position}\ngo perft 1", "Nodes searched")
        return set(re.findall(r"^(\w+): 1$", text, re.MULTILINE))


def main() -> None:
    program, variant, side = sys.argv[1:]
    ours, judge = Engine(program, variant), Engine("fairy-stockfish", variant)
    players = [ours, judge] if side == "white" else [judge, ours]
    game: list[str] = []
    while True:
        position = f"position startpos moves {' '.join(game)}"
        legal = judge.moves(position)
        if ours.moves(position) != legal:
            sys.exit(f"the legal moves differ after: {position}")
        clock = re.findall(r"Fen: .* (\d+) \d+", judge.ask("d", "Checkers"))[0]
        if not legal or int(clock) >= 100:
            break
        reply = players[len(game) % 2].ask(f"{position}\ngo depth 5", "bestmove")
        move = reply.splitlines()[-1].split()[1]
        if move not in legal:
            sys.exit(f"{move} is illegal after: {position}")
        game.append(move)
    ending = "the fifty-move rule" if legal else "no move left"
    print(f"{variant}, as {side}: {len(game)} legal plies, and then {ending}")


if __name__ == "__main__":
    main()
