//! Many players in duels on one server, beside a bare relay on the same libraries.
//!
//! `cargo bench -p linefall-server --bench players -- 500 5000` runs those numbers of players. Each
//! server is a process of its own, on a loopback port, and stops when this one does. The figures
//! for processor time and memory come from Linux's `/proc`.

mod load;
mod servers;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

/// Which server is measured.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Linefall,
    Relay,
}

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.first().map(String::as_str) {
        Some("linefall") => return servers::run(Kind::Linefall),
        Some("relay") => return servers::run(Kind::Relay),
        _ => {}
    }
    let mut sizes: Vec<usize> = arguments.iter().filter_map(|word| word.parse().ok()).collect();
    if sizes.is_empty() {
        sizes = vec![500, 5000];
    }
    println!("players  server    pieces/s  batches/s  p50 ms  p99 ms  kB each  cores  dropped");
    for players in sizes {
        measure(Kind::Linefall, "linefall", players)?;
        measure(Kind::Relay, "relay", players)?;
    }
    Ok(())
}

fn measure(kind: Kind, name: &str, players: usize) -> std::io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut server = command.arg(name).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut address = String::new();
    BufReader::new(server.stdout.take().expect("it is piped")).read_line(&mut address)?;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let idle = Usage::of(server.id());
    let report =
        runtime.block_on(load::run(kind, address.trim(), players, || Usage::of(server.id())));
    drop(server.stdin.take());
    server.wait()?;

    let seconds = load::MEASURED.as_secs_f64();
    let percentile = |share: f64| {
        let index = (report.delays.len() as f64 * share) as usize;
        report.delays.get(index).map_or(f64::NAN, |delay| delay.as_secs_f64() * 1000.0)
    };
    println!(
        "{players:7}  {name:8} {:9.2} {:10.0} {:7.2} {:7.2} {:8.1} {:6.3} {:8}",
        report.pieces as f64 / seconds / players as f64,
        report.delays.len() as f64 / seconds,
        percentile(0.5),
        percentile(0.99),
        (report.after.peak_kb - idle.peak_kb) as f64 / players as f64,
        (report.after.processor - report.before.processor).as_secs_f64() / seconds,
        report.dropped,
    );
    Ok(())
}

/// What a process has used so far.
struct Usage {
    processor: Duration,
    peak_kb: u64,
}

impl Usage {
    fn of(process: u32) -> Self {
        let read = |name| std::fs::read_to_string(format!("/proc/{process}/{name}")).unwrap();
        let stat = read("stat");
        // User and system time are the 14th and 15th fields, in hundredths of a second.
        let ticks: u64 =
            stat.split(' ').skip(13).take(2).map(|it| it.parse::<u64>().unwrap()).sum();
        let status = read("status");
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        Self {
            processor: Duration::from_millis(10 * ticks),
            peak_kb: peak.unwrap().parse().unwrap(),
        }
    }
}
