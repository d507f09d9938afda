"""A small treebank pair. The sentences and their tags are model-written."""

import random

import wordweft

WORDS = {
    "DET": "the:das a:ein this:dies",
    "ADJ": "careful:achtsam joyful:freudig useful:nützlich painful:schmerzlich hopeful:hoffend",
    "NOUN": "station:Halt nation:Land portion:Teil motion:Zug lesson:Kurs walked:Gang",
    "VERB": "walked:ging talked:sprach jumped:sprang waited:harrte looked:sah failed:fiel",
}


def treebank(folder, pairs=300):
    chance, sides = random.Random(0), ([], [])
    for _ in range(pairs):
        tags = ["DET", *["ADJ"] * chance.randrange(2), "NOUN", "VERB"]
        chosen = [chance.choice(WORDS[tag].split()).split(":") for tag in tags]
        for lines, words in zip(sides, zip(*chosen, strict=True), strict=True):
            for n, (word, tag) in enumerate(zip(words, tags, strict=True), 1):
                form = word.title() if n == 1 and chance.random() < 0.5 else word
                lines.append(f"{n}\t{form}\t_\t{tag}" + "\t_" * 6)
            lines.append("")
    paths = [folder / "en.conllu", folder / "de.conllu"]
    for path, lines in zip(paths, sides, strict=True):
        path.write_text("\n".join(lines) + "\n", "utf-8")
    return wordweft.align(wordweft.read(*paths))
