from typing import Any

from django.db import migrations

from apps.analysis.starters import read_starters


def add_starters(apps: Any, editor: Any) -> None:
    puzzle = apps.get_model("analysis", "Puzzle")
    fields = ("id", "rules", "size", "moves", "solution", "fours", "rating", "deviation")
    rows = [puzzle(is_starter=True, **{name: each[name] for name in fields}) for each in read_starters()]
    puzzle.objects.bulk_create(rows, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("analysis", "0001_initial")]
    operations = [migrations.RunPython(add_starters, migrations.RunPython.noop)]
