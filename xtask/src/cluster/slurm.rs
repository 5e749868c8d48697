//! A Slurm cluster of one node, on loopback and in a temporary folder. It touches none of the machine's own settings.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener, ToSocketAddrs};
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::output;

const PATIENCE: Duration = Duration::from_secs(300);
const DAEMONS: [&str; 3] = ["munged", "slurmctld", "slurmd"];

pub(super) struct Slurm {
    folder: TempDir,
    daemons: Vec<Child>,
}

impl Slurm {
    pub(super) fn start() -> Result<Self> {
        let mut slurm = Self { folder: TempDir::new()?, daemons: Vec::new() };
        let folder = slurm.folder().display().to_string();
        fs::write(slurm.folder().join("slurm.conf"), configuration(&folder)?)?;
        output(slurm.command("/usr/sbin/mungekey").arg(format!("--keyfile={folder}/munge.key-file")))?;
        let files =
            ["socket", "key-file", "pid-file", "seed-file"].map(|file| format!("--{file}={folder}/munge.{file}"));
        // `--force` accepts a folder that only this user can enter.
        slurm.spawn(DAEMONS[0], files.iter().map(String::as_str).chain(["--foreground", "--force"]))?;
        slurm.wait_for("munge's socket", || slurm.folder().join("munge.socket").exists())?;
        slurm.spawn(DAEMONS[1], ["-D"])?;
        slurm.spawn(DAEMONS[2], ["-D", "-N", "node"])?;
        let state = || output(slurm.command("sinfo").args(["--noheader", "--format=%T"]));
        slurm.wait_for("an idle node", || state().is_ok_and(|state| state.trim() == "idle"))?;
        Ok(slurm)
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A program that talks to this cluster and to no other.
    pub(super) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder()).env("SLURM_CONF", self.folder().join("slurm.conf"));
        command
    }

    fn spawn<'a>(&mut self, daemon: &str, arguments: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let log = File::create(self.folder().join(format!("{daemon}.log")))?;
        let mut command = self.command(&format!("/usr/sbin/{daemon}"));
        command.args(arguments).stdout(log.try_clone()?).stderr(log);
        self.daemons.push(command.spawn().with_context(|| format!("cannot start {daemon}"))?);
        Ok(())
    }

    pub(super) fn wait_for(&self, what: &str, has_come: impl Fn() -> bool) -> Result<()> {
        let start = Instant::now();
        while !has_come() {
            if start.elapsed() > PATIENCE {
                let log = |daemon| fs::read_to_string(self.folder().join(format!("{daemon}.log"))).unwrap_or_default();
                bail!("waited in vain for {what}\n{}", DAEMONS.map(log).concat());
            }
            std::thread::sleep(Duration::from_millis(200));
        }
        Ok(())
    }
}

impl Drop for Slurm {
    fn drop(&mut self) {
        // They are ended whatever state they are in.
        _ = self.command("scancel").arg("--partition=all").output();
        for mut daemon in self.daemons.drain(..).rev() {
            _ = daemon.kill();
            _ = daemon.wait();
        }
    }
}

fn configuration(folder: &str) -> Result<String> {
    let ask = |program: &str, flag: &str| output(Command::new(program).arg(flag)).map(|text| text.trim().to_owned());
    let (user, host) = (ask("id", "-un")?, ask("uname", "-n")?);
    let listeners = [TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?];
    let (controller_port, node_port) = (listeners[0].local_addr()?.port(), listeners[1].local_addr()?.port());
    // Slurm listens either on the address of the host's name or on all, so only that name can keep it to loopback.
    let own = (&*host, 0).to_socket_addrs().into_iter().flatten().map(|it| it.ip()).find(|ip| ip.is_ipv4());
    let (address, binding) = match own.filter(|ip| ip.is_loopback()) {
        Some(ip) => (ip, "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny"),
        None => (Ipv4Addr::LOCALHOST.into(), ""),
    };
    let host = host.split('.').next().unwrap_or_default();
    // A requeued task waits until its old credential has expired.
    Ok(format!(
        "ClusterName=worldloom
SlurmctldHost={host}({address})
SlurmctldPort={controller_port}
SlurmdPort={node_port}
{binding}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket,cred_expire=10
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmdParameters=config_overrides
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=node NodeHostname={host} NodeAddr={address} CPUs=2
PartitionName=all Nodes=node Default=YES MaxTime=10
"
    ))
}
