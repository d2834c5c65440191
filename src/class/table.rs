//! The text of a list: its `[[program]]` tables, as they are written.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::settings::{Settings, parse_size};
use crate::base::text::quoted;
use crate::grades::Dialect;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    #[serde(default)]
    program: Vec<Table>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Table {
    pub name: Option<String>,
    pub each: Option<String>,
    pub run: Vec<String>,
    pub build: Option<Vec<String>>,
    pub dir: Option<PathBuf>,
    input_file: Option<String>,
    output_file: Option<String>,
    closing_line: Option<String>,
    size: Option<String>,
    dialect: Option<Dialect>,
}

/// The tables of a list. There is at least one, and each has `name` or `each`.
pub fn parse(toml: &str) -> Result<Vec<Table>, String> {
    let list: List = toml::from_str(toml).map_err(|error| error.to_string())?;
    if list.program.is_empty() {
        return Err("there is no [[program]] table".to_owned());
    }
    if list.program.iter().any(|table| table.name.is_none() && table.each.is_none()) {
        return Err("each program needs `name` or `each`".to_owned());
    }
    Ok(list.program)
}

impl Table {
    /// A message that says which table is at fault.
    pub fn error(&self, why: &str) -> String {
        let title = self.name.as_deref().or(self.each.as_deref()).unwrap_or_default();
        format!("program {}: {why}", quoted(title))
    }

    /// A list of this table alone, with that folder as its `dir`. `None` if the folder's name is no text.
    pub fn alone_in(&self, folder: &Path) -> Option<String> {
        let table = Table { dir: Some(folder.to_owned()), ..self.clone() };
        Some(format!("program = [{}]", toml::Value::try_from(table).ok()?))
    }

    pub fn has_keys_for_grades(&self) -> bool {
        self.closing_line.is_some() || self.dialect.is_some()
    }

    pub fn validate(&self) -> Result<(), String> {
        if self.run.is_empty() || self.build.as_ref().is_some_and(Vec::is_empty) {
            return Err("the command is empty".to_owned());
        }
        if self.each.is_some() && (self.name.is_some() || self.dir.is_some()) {
            let why = "`each` gives the name and the folder, so leave out `name` and `dir`";
            return Err(why.to_owned());
        }
        Ok(())
    }

    /// Its settings, with the defaults for the keys that it lacks.
    pub fn settings(&self, defaults: &Settings) -> Result<Settings, String> {
        let size = self.size.as_deref().map(parse_size).transpose();
        let own = Settings {
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            closing_line: self.closing_line.clone(),
            size: size.map_err(|why| format!("`size`: {why}"))?,
            dialect: self.dialect,
        };
        let settings = own.or(defaults.clone());
        settings.validate()?;
        Ok(settings)
    }
}
