"""`python -m tools.reference`, which `make docs` runs."""

from tools.reference.pages import DOCS, refreshed

for page in sorted(DOCS.rglob("*.md")):
    if (text := refreshed(page)) != page.read_text(encoding="utf-8"):
        page.write_text(text, encoding="utf-8", newline="\n")
        print(f"Rewrote {page.relative_to(DOCS.parent)}")
