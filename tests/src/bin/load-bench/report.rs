//! Figures and checks, as a table or as JSON.

use std::fmt;

use photofinish_tests::percentile;
use serde_json::{Map, Value, json};

/// A server that falls behind shares each sync among more changes, and would look cheaper.
const PACE: f64 = 98.0;

#[derive(Clone, Copy)]
pub struct Figure {
    /// Its key in JSON.
    pub name: &'static str,
    pub label: &'static str,
    pub value: f64,
}

/// One case: the figures of each of its runs, in one order.
pub struct Column {
    pub title: String,
    pub runs: Vec<Vec<Figure>>,
}

pub struct Report {
    columns: Vec<Column>,
    checks: Vec<(String, bool)>,
}

impl Column {
    fn values(&self, name: &str) -> impl Iterator<Item = f64> {
        self.runs.iter().flatten().filter(move |figure| figure.name == name).map(|it| it.value)
    }

    fn median(&self, name: &str) -> f64 {
        percentile(self.values(name), 0.5)
    }

    /// The median, and the range if there is one.
    fn cell(&self, name: &str) -> String {
        let [least, median, most] = [0.0, 0.5, 1.0].map(|share| {
            let value = percentile(self.values(name), share);
            let text = format!("{value:.*}", usize::from(value < 100.0));
            text.trim_end_matches(".0").to_owned()
        });
        if least == most { median } else { format!("{median} ({least} to {most})") }
    }
}

impl Report {
    pub fn new(columns: Vec<Column>) -> Self {
        Self { columns, checks: Vec::new() }
    }

    /// With the checks that no view was wrong, no room lost and the pace held, in every run.
    pub fn of(columns: Vec<Column>) -> Self {
        let mut report = Self::new(columns);
        for (name, claim) in [
            ("wrong_views", "Every player's view was right"),
            ("rooms_lost", "Every room was whole after SIGKILL and a restart"),
        ] {
            let holds = report.columns.iter().flat_map(|it| it.values(name)).all(|n| n == 0.0);
            report.check(claim.into(), holds);
        }
        let held =
            report.columns.iter().flat_map(|it| it.values("pace_percent")).all(|n| n >= PACE);
        report.check(format!("At least {PACE}% of the races that fell due were run"), held);
        report
    }

    pub fn check(&mut self, claim: String, holds: bool) {
        self.checks.push((claim, holds));
    }

    /// Checks the second column's figure against the first's.
    pub fn compare(&mut self, name: &str, mark: f64) {
        let ratio = self.columns[1].median(name) / self.columns[0].median(name);
        let label = self.figures().find(|figure| figure.name == name).unwrap().label;
        self.check(format!("{label}: a ratio of {ratio:.2}, within {mark}"), ratio <= mark);
    }

    pub fn passes(&self) -> bool {
        self.checks.iter().all(|&(_, holds)| holds)
    }

    pub fn json(&self) -> Value {
        let case = |column: &Column| {
            let by_name = |of: &dyn Fn(&str) -> Value| -> Map<_, _> {
                self.figures().map(|figure| (figure.name.into(), of(figure.name))).collect()
            };
            json!({
                "case": column.title,
                "median": by_name(&|name| column.median(name).into()),
                "runs": by_name(&|name| column.values(name).collect()),
            })
        };
        let checks =
            self.checks.iter().map(|(claim, holds)| json!({"claim": claim, "holds": holds}));
        json!({
            "cases": Vec::from_iter(self.columns.iter().map(case)),
            "checks": Vec::from_iter(checks),
        })
    }

    fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.columns[0].runs[0].iter()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = |label: &str, cell: &dyn Fn(&Column) -> String| {
            let cells: String =
                self.columns.iter().map(|it| format!(" {:<24} |", cell(it))).collect();
            writeln!(f, "| {label:<38} |{cells}")
        };
        row("", &|column| column.title.clone())?;
        row("---", &|_| "---".into())?;
        for figure in self.figures() {
            row(figure.label, &|column| column.cell(figure.name))?;
        }
        writeln!(f)?;
        for (claim, holds) in &self.checks {
            writeln!(f, "{claim}: {}", if *holds { "yes" } else { "NO" })?;
        }
        Ok(())
    }
}
