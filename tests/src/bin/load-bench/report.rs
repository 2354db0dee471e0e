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
    /// NaN where it does not apply.
    pub value: f64,
}

/// From each one's name, label and value.
pub fn figures<const N: usize>(rows: [(&'static str, &'static str, f64); N]) -> Vec<Figure> {
    rows.map(|(name, label, value)| Figure { name, label, value }).into()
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

impl Figure {
    pub fn wrong_views(count: usize) -> Self {
        Self { name: "wrong_views", label: "wrong views", value: count as f64 }
    }
}

impl Column {
    fn values(&self, name: &str) -> impl Iterator<Item = f64> {
        self.runs.iter().flatten().filter(move |figure| figure.name == name).map(|it| it.value)
    }

    pub fn median(&self, name: &str) -> f64 {
        percentile(self.values(name), 0.5)
    }

    /// The median, and the range if there is one.
    fn cell(&self, name: &str) -> String {
        let [least, median, most] = [0.0, 0.5, 1.0].map(|share| {
            let value = percentile(self.values(name), share);
            let scale = if value < 10.0 {
                100.0
            } else if value < 100.0 {
                10.0
            } else {
                1.0
            };
            if value.is_nan() {
                String::new()
            } else {
                ((value * scale).round() / scale).to_string()
            }
        });
        if least == most { median } else { format!("{median} ({least} to {most})") }
    }
}

impl Report {
    pub fn new(columns: Vec<Column>) -> Self {
        Self { columns, checks: Vec::new() }
    }

    /// Checks a figure in every run of every case to which it applies.
    pub fn check_each(&mut self, name: &str, claim: &str, holds: impl Fn(f64) -> bool) {
        let values = self.columns.iter().flat_map(|it| it.values(name));
        let holds = values.filter(|value| !value.is_nan()).all(holds);
        self.check(claim.into(), holds);
    }

    pub fn check_views(&mut self) {
        self.check_each("wrong_views", "Every player's view was right", |wrong| wrong == 0.0);
    }

    pub fn check_pace(&mut self) {
        let claim = format!("At least {PACE}% of the claims that fell due were made");
        self.check_each("pace_percent", &claim, |percent| percent >= PACE);
    }

    pub fn check(&mut self, claim: String, holds: bool) {
        self.checks.push((claim, holds));
    }

    /// Adds a column with the ratios of one column's medians to another's, and checks their marks.
    pub fn compare(&mut self, [of, to]: [usize; 2], marks: &[(&str, Option<f64>)]) {
        let (of, to) = (&self.columns[of], &self.columns[to]);
        let title = format!("{} to {}", of.title, to.title);
        let mut ratios = of.runs[0].clone();
        for Figure { name, label, value } in &mut ratios {
            let listed = marks.iter().find(|(listed, _)| listed == name);
            *value = listed.map_or(f64::NAN, |_| of.median(name) / to.median(name));
            if let Some(&(_, Some(mark))) = listed {
                let claim = format!("{title}, {label}: a ratio of {value:.2}, within {mark}");
                self.checks.push((claim, *value <= mark));
            }
        }
        self.columns.push(Column { title, runs: vec![ratios] });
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
            writeln!(f, "| {label:<44} |{cells}")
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
