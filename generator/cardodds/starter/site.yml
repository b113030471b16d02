title: My course notes
# author: Your name
# year: 2026
# version: "1"
# licence: CC BY 4.0
# address: https://example.org/notes/    # where the site is published, for citations
# plugins: [dice.py]                     # your own computations: building then runs this Python file
