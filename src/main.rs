//! The `roster-spec` command.

fn main() -> std::process::ExitCode {
    roster_spec::cli::main()
}
