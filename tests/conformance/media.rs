//! Cartridges in Fuse, and the ZX81's turbo tapes in MAME.

#[path = "../cli/recipes/fast81.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod fast81;

use std::process::Command;
use zxforge_model::Model;
use zxforge_testkit::{Need, Sandbox, Suite, build, rom, value_of};

pub fn add_to(suite: &mut Suite) {
    let name = "media::hyperchess_prompts_within_three_seconds_in_fuse";
    suite.add(name, &[Need::Program("fuse-sdl")], hyperchess_in_fuse);
    suite.add("media::zx81_turbo_loads_in_mame", &[Need::Program("mame")], turbo_in_mame);
}

fn hyperchess_in_fuse() {
    const FRAMES_IN_A_SECOND: f64 = 3_528_000.0 / 58_688.0;
    let (sandbox, built) = (Sandbox::default(), build("tapes/hyperchess-cartridge.toml"));
    sandbox.write("a.dck", built.cartridge().unwrap().to_bytes());
    let image = rom(Model::Ts2068);
    sandbox.write("home.rom", &image[..0x4000]);
    sandbox.write("exrom.rom", &image[0x4000..]);
    sandbox.write("48.rom", rom(Model::Zx48));
    let prompt = value_of(&built, "read_key");
    let script = format!("break {prompt}\ncommands 1\nprint spectrum:frames\nexit 0\nend");
    let options = "-s KILL 60 fuse-sdl --no-sound --speed 10000 --machine ts2068 --dock a.dck \
                   --rom-ts2068-0 home.rom --rom-ts2068-1 exrom.rom --rom-48 48.rom --debugger-command";
    let mut fuse = Command::new("timeout");
    fuse.args(options.split(' ')).arg(script).current_dir(sandbox.path(""));
    fuse.env("SDL_VIDEODRIVER", "dummy").env("HOME", sandbox.path(""));
    let output = String::from_utf8(fuse.output().unwrap().stdout).unwrap();
    let frames = output.lines().last().and_then(|line| line.strip_prefix("0x")).expect(&output);
    let seconds = f64::from(u32::from_str_radix(frames, 16).unwrap() + 1) / FRAMES_IN_A_SECOND;
    println!("Fuse is at the prompt after {seconds:.2} s");
    assert!(seconds < 3.0);
}

/// Types `LOAD ""`, plays the tape, and at the end writes the RAM to a file.
const MAME_SCRIPT: &str = r#"
local machine, frame = manager.machine, 0
emu.register_frame_done(function()
  frame = frame + 1
  if frame == 300 then machine.natkeyboard:post('j""\r') end
  if frame == 500 then machine.cassettes[":cassette"]:play() end
  if frame == 3000 then
    local file = io.open("ram.bin", "wb")
    file:write(machine.devices[":maincpu"].spaces["program"]:read_range(0x4000, 0x7FFF, 8))
    file:close()
    machine:exit()
  end
end)
"#;

fn turbo_in_mame() {
    const PROGRAM: usize = 0x7D;
    const STOP_STATEMENT: u8 = 8;
    for (length, speed) in [(8192, "speed = 'cassette'"), (15_800, "speed = 'digital'")] {
        let program = fast81::Program::noise(length, speed);
        let sandbox = &program.sandbox;
        sandbox.ok("build fast.toml -o a.wav");
        sandbox.write("roms/ts1000/zx81a.rom", rom(Model::Zx81));
        sandbox.write("load.lua", MAME_SCRIPT);
        let options = "ts1000 -noreadconfig -rompath roms -ramsize 16K -cass a.wav -video none \
                       -sound none -nothrottle -skip_gameinfo -str 90 -autoboot_script load.lua";
        let mut mame = Command::new("mame");
        mame.args(options.split(' ')).current_dir(sandbox.path("")).env("HOME", sandbox.path(""));
        // Its status says nothing, as it may crash while it clears the script away.
        mame.output().unwrap();
        let lines = zxforge_build::programs(&program.plain()).remove(0).unwrap().bytes;
        let ram = sandbox.read("ram.bin");
        assert!(ram[PROGRAM..].starts_with(&lines) && ram[0] == STOP_STATEMENT, "{speed}");
    }
}
