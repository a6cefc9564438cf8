//! `upstar cost`: the size of a position, beside that of its search and the work that is done.

use std::fmt;

use serde::Serialize;
use upstar::Stop;
use upstar::cost::{Cost, Count, InputSize, TreeSize, Work};

use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::status::Status;
use crate::text::{self, STRONG};

const EXAMPLES: &str = "\
Examples:
  upstar cost 'nim(7, 11, 13)'
  upstar cost 'domineering(4, 4)'
  upstar cost 'kayles(1e40)' --no-search";

/// A longer count is rounded, and left to the JSON.
const MOST_DIGITS: usize = 45;

/// Compare the size of a position with that of its search, and with the work that upstar does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CostArgs {
    /// A position or a sum of them, as in 'nim(4, 6) + kayles(9)'
    position: String,
    /// Give only the figures that a formula gives in a moment
    #[arg(long)]
    no_search: bool,
    #[arg(long, hide = true)]
    misere: bool,
}

#[derive(Serialize)]
struct CostReport {
    #[serde(flatten)]
    cost: Cost,
    #[serde(skip)]
    no_search: bool,
}

pub(crate) fn run(args: &CostArgs, context: &Context) -> Result<Status, CliError> {
    if args.misere {
        return Err(CliError::new("`cost` counts under normal play only").help(
            "positions, routes and depth are the same under misère play; `solve --misere` counts \
             its own search, and `classes` gives the price of misère play",
        ));
    }
    let (mut calculator, limits) = (until_exit(context.calculator()), &context.limits);
    let position = calculator.position(&args.position, limits);
    let cost = position.and_then(|position| calculator.engine().cost(&position, !args.no_search));
    let cost = cost.map_err(|error| CliError::in_source(&args.position, &error))?;
    let status = Status::of(cost.stopped);
    context.console.print(&CostReport { cost, no_search: args.no_search })?;
    Ok(status)
}

/// `1 move`, `6,257,129 nodes`, `about 1.234e567 nodes`.
pub(super) fn counted(count: &Count, unit: &str) -> String {
    let digits = count.to_string();
    let units = if unit == "vertex" { "vertices".into() } else { format!("{unit}s") };
    match (count, digits.len()) {
        (Count::Infinite, _) => format!("infinitely many {units}"),
        _ if digits == "1" => format!("1 {unit}"),
        (_, ..=MOST_DIGITS) => format!("{} {units}", text::grouped(&digits)),
        (_, length) => format!("about {}.{}e{} {units}", &digits[..1], &digits[1..4], length - 1),
    }
}

impl CostReport {
    /// What stands in the place of a missing figure.
    fn missing(&self) -> &'static str {
        if self.no_search { "not counted" } else { "not reached" }
    }

    fn row(
        &self,
        f: &mut fmt::Formatter<'_>,
        name: &str,
        count: &Option<Count>,
        unit: &str,
    ) -> fmt::Result {
        let figure = count.as_ref().map_or(self.missing().into(), |count| counted(count, unit));
        writeln!(f, "  {name:<11}{figure}")
    }

    fn tree(&self, f: &mut fmt::Formatter<'_>, title: &str, tree: &TreeSize) -> fmt::Result {
        writeln!(f, "{STRONG}{title}{STRONG:#}")?;
        self.row(f, "reachable", &tree.positions, "position")?;
        self.row(f, "routes", &tree.routes, "node")?;
        self.row(f, "depth", &tree.depth, "move")
    }
}

impl fmt::Display for CostReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cost { input, tree, alternating, strategy, smallest_strategy, work, stopped, .. } =
            &self.cost;
        writeln!(f, "{STRONG}Input{STRONG:#}: {}", input_in_words(input))?;
        if self.cost.is_impartial {
            self.tree(f, "Full search, whether or not turns alternate", tree)?;
        } else {
            self.tree(f, "Full search, with either player to move at every turn", tree)?;
            self.tree(f, "Full search, with turns alternating and Left first", alternating)?;
        }
        self.row(f, "strategy", strategy, "node")?;
        if smallest_strategy != strategy {
            self.row(f, "smallest", smallest_strategy, "node")?;
        }
        match work {
            Some(work) => write_work(f, work)?,
            None => writeln!(f, "{STRONG}Upstar's own work{STRONG:#}: {}", self.missing())?,
        }
        let Some(stop) = *stopped else { return Ok(()) };
        writeln!(f, "{}", text::stopped(stop))?;
        if !self.no_search && stop != Stop::Cancelled {
            writeln!(f, "--no-search gives only the figures that take a moment.")?;
        }
        Ok(())
    }
}

fn input_in_words(input: &InputSize) -> String {
    let sizes = [
        (&input.digits, "binary digit", ""),
        (&input.counters, "counter", ""),
        (&input.cells, "cell", ""),
        (&input.vertices, "vertex", ""),
        (&input.edges, "edge", ""),
        (&input.values, "value", ", played in canonical form"),
    ];
    let sizes: Vec<_> = sizes
        .iter()
        .filter_map(|(count, unit, how)| Some(counted(count.as_ref()?, unit) + how))
        .collect();
    if sizes.is_empty() { "a game given by its options".into() } else { sizes.join(", ") }
}

fn write_work(f: &mut fmt::Formatter<'_>, work: &Work) -> fmt::Result {
    let method = work.method.to_string().replace('_', " ");
    writeln!(f, "{STRONG}Upstar's own work{STRONG:#}, by {method}")?;
    let steps = [
        (work.mexes, "heap", " tabulated"),
        (work.divisions, "division", " by the period"),
        (work.xors, "xor", ""),
        (work.edges, "edge", " read"),
        (work.theorems, "part", " settled by a theorem"),
        (work.nodes, "node", " expanded"),
    ];
    let steps = steps.iter().filter(|(count, ..)| *count > 0);
    let steps: Vec<_> = steps.map(|(count, unit, how)| text::counted(*count, unit) + how).collect();
    let done = if steps.is_empty() { "no search".into() } else { steps.join(", ") };
    writeln!(f, "  done       {done}")?;
    work.linear_in.iter().try_for_each(|quantity| writeln!(f, "  linear in  {quantity}"))
}
