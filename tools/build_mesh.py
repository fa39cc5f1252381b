"""Build a glossary from NLM's MeSH files. It is `kipfast glossary build`, with the same options.

python tools/build_mesh.py desc2026.xml.gz -o mesh2026.kip
"""

from kipfast.cli.errors import reported
from kipfast.cli.glossary import build

if __name__ == "__main__":
    with reported():
        build(help_option_names=["-h", "--help"])
