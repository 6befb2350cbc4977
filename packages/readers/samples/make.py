"""Writes the binary samples with libraries that share no code with the readers: pip install openpyxl xlsxwriter pyarrow."""

import json
from datetime import date, datetime, time
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

PORTS = [["Port", "Opened", "Share", "Fees"], ["Oslo", date(2024, 4, 3), 0.125, 1250.5], ["Malmö", date(2024, 5, 6), 0.3, 980]]

book = openpyxl.Workbook()
book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
book.active.title = "Blank"
sheet = book.create_sheet("Ports")
for row in [[], [None, "Harbour dues"], [], *[[None, *row] for row in PORTS], [], [None, "Source: port offices"]]:
    sheet.append(row)
for row in (5, 6):
    for column, pattern in zip("CDE", ["mm-dd-yy", "0.0%", '"£"#,##0.00']):
        sheet[f"{column}{row}"].number_format = pattern
sheet.merge_cells("B2:E2")
sheet.merge_cells("B8:E8")
lists = book.create_sheet("Lists")
lists.sheet_state = "hidden"
for row in [["Code", "Twice"], [1, "=A2*2"]]:
    lists.append(row)
book.save("ports.xlsx")

book = xlsxwriter.Workbook("accounts.xlsx")
sheet = book.add_worksheet("Sales & costs")
for cells, text in [("A1:A3", "Region"), ("B1:B3", "Town"), ("C1:F1", "Sales"), ("C2:D2", 2023), ("E2:F2", 2024), ("A4:A5", "North"), ("A6:B6", "Total")]:
    sheet.merge_range(cells, text)
sheet.write_row("C3", ["H1", "H2", "H1", "H2"])
sheet.write_row("B4", ["Oslo", 1, 2, 3, 4])
sheet.write_row("B5", ["Riga", 5, 6, 7, 8])
for column, total in zip("CDEF", [6, 8, 10, 12]):
    sheet.write_formula(f"{column}6", f"=SUM({column}4:{column}5)", None, total)

sheet = book.add_worksheet("Formats")
ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
sheet.write_row(0, 0, ["Case", "Value"])
for row, (name, value, pattern) in enumerate([
    ("sum", 0.1 + 0.2, "General"), ("long", 123456789012, "General"), ("grouped", 1150, 3), ("typed", "2,5", "@"),
    ("euros", 1234.5, "#,##0.00\\ [$€-407]"), ("loss", -1200, ACCOUNTING), ("nil", 0, ACCOUNTING), ("red", -5, "0.0;[Red]0.0"),
    ("millions", 2500000, '0.0,,"M"'), ("month", 45352, 17), ("named", 45385, "[$-407]d mmmm yyyy"), ("stamp", 45385.5, 22),
    ("hours", 1.5, "[h]:mm"), ("tiny", 1.2e-7, 11), ("flag", True, "General"),
], 1):
    sheet.write(row, 0, name)
    sheet.write(row, 1, value, book.add_format({"num_format": pattern}))
sheet.write(16, 0, "raised")
sheet.write_rich_string(16, 1, "12", book.add_format({"font_script": 1}), "3")
book.close()

table = pa.table({
    "2024": pa.array([9007199254740993, None]),
    "Share": pa.array([0.1, 1.125], pa.float32()),
    "Fees": pa.array([Decimal("1250.50"), Decimal("-0.07")]),
    "Opened": [date(2024, 4, 3), date(2024, 5, 6)],
    "Seen": [datetime(2024, 4, 3, 9, 30), None],
    "Opens": [time(6, 15), None],
    "Berth": [None, {"depth": 9.5}],
    "Cargo": [["oil", "fish"], []],
    "Port": ["Oslo", "Malmö"],
}, metadata={"pandas": json.dumps({"index_columns": ["Port"]})})
for codec in ["snappy", "zstd"]:
    pq.write_table(table, f"ports-{codec}.parquet", compression=codec)
pq.write_table(pa.table({"Ships": pa.repeat(1, 2_000_001)}), "too-long.parquet", row_group_size=3_000_000, write_statistics=False)
