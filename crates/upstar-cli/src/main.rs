//! The `upstar` command.

fn main() -> std::process::ExitCode {
    upstar_cli::main()
}
