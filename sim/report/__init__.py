"""The report: one page that shows where a dungeon works, with its picture and its tables."""

PAGE = "report.html"
PICTURE = "heatmap.png"
TABLES = ("blame", "timing", "modifiers", "patrols", "watched")


def report_names(parquet: bool = False) -> list[str]:
    kinds = ("csv", "parquet") if parquet else ("csv",)
    return [PAGE, PICTURE, *(f"{table}.{kind}" for table in TABLES for kind in kinds)]
