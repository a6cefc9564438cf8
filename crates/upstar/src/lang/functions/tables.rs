//! Tables of a function's results, and other ways to write a result.

use upstar_games::Arguments;

use super::Function;
use crate::lang::object::Object;

pub(super) const TABLES: &[Function] = &[
    Function {
        name: "table",
        parameters: &["f, xs", "f, xs, ys"],
        summary: "The results of a function for each member of a list, or for each pair from two. `csv`, `latex` and `plot` take it. A result that is undefined is left blank.",
        example: ("table(kayles, 3..5)", "n  kayles\n3      *3\n4       *\n5      *4"),
        run: |call| {
            let (function, rows) = (call.function_at(0)?, call.list(1)?);
            let columns = call.optional(2, |call, index| call.list(index))?;
            let table =
                call.scope().table(&function, &rows, columns.as_ref().map(|list| &***list))?;
            Ok(Object::Table(table.into()))
        },
    },
    Function {
        name: "csv",
        parameters: &["table"],
        summary: "A table as comma-separated values. One that a spreadsheet would take for a formula or a date is quoted, with a space first.",
        example: ("csv(table(nim, 1..2, 1..2))", "a\\b,1,2\n1,0,*3\n2,*3,0"),
        run: |call| match &call.objects[0] {
            Object::Table(table) => {
                Ok(Object::readout("the text of a file", table.csv().trim_end_matches('\n').into()))
            }
            _ => Err(call.is_not(0, "a table")),
        },
    },
    Function {
        name: "latex",
        parameters: &["g"],
        summary: "The LaTeX of a value for mathematics mode, of a table as a `tabular`, or of an explanation as paragraphs and tables. It needs `amsmath`.",
        example: ("latex({1/2|^})", r"\{\frac{1}{2} \mid {\uparrow}\}"),
        run: |call| Ok(Object::readout("LaTeX", call.objects[0].print(true, call.engine)?)),
    },
    Function {
        name: "observed_period",
        parameters: &["f, n"],
        summary: "The periods that the outcomes and the values of f(0) to f(n) show over the last half of them. Values may climb by a fixed game, the saltus. Nothing is proved.",
        example: (
            "s(n) = {[s(n - 1) for k in [1] if n >= 1] | [s(n - 2) for k in [1] if n >= 2]}; observed_period(s, 9)",
            "Outcomes: period 3 from heap 0: P L N\nValues: period 3 from heap 0: 0 1 {1|0}\nObserved through heap 9, but not proved.",
        ),
        run: |call| {
            let (function, last) = (call.function_at(0)?, call.size(1)?);
            let periods = call.scope().periods(&function, last as u64)?;
            Ok(Object::readout("a period", periods.to_string()))
        },
    },
];
