//! `zxforge roms`, and `--rom`.

use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::Arc;
use zxforge_model::Model;
use zxforge_testkit::{Ran, Sandbox, rom};

/// Runs `zxforge` on a computer with an empty data folder and no npm, whose only server is `mirror`.
/// The roots that it trusts are in `roots.pem`.
fn isolated(sandbox: &Sandbox, arguments: &str, mirror: &str) -> Ran {
    let mut command = sandbox.command(arguments);
    command
        .env_clear()
        .env("SSL_CERT_FILE", sandbox.path("roots.pem"))
        .env("ZXFORGE_ROMS", sandbox.path("store"))
        .env("ZXFORGE_ROM_MIRROR", mirror);
    Ran::of(command.env("HOME", sandbox.path("home")).env("PATH", sandbox.path("bin")))
}

/// A server on loopback that answers `requests` requests with what `file` gives for their paths.
fn serve(requests: usize, file: impl Fn(&str) -> Vec<u8> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().take(requests).flatten() {
            answer(stream, &file).unwrap();
        }
    });
    address
}

fn answer(mut stream: impl Read + Write, file: impl Fn(&str) -> Vec<u8>) -> Option<()> {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let body = file(request.first()?.split(' ').nth(1)?);
    let head =
        format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
    stream.write_all(&[head.as_bytes(), &body].concat()).and_then(|()| stream.flush()).ok()
}

/// As behind a company's proxy, the server's certificate is one that only this computer trusts.
#[test]
fn fetch_trusts_the_systems_roots_and_no_stranger() {
    let (sandbox, image) = (Sandbox::default(), rom(Model::Zx81));
    let own = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = own.signing_key.serialize_der().try_into().unwrap();
    #[allow(deprecated, reason = "it is the provider that the program has")]
    let config =
        ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![own.cert.der().clone()], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mirror = format!("https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().take(2).flatten() {
            let connection = ServerConnection::new(config.clone()).unwrap();
            answer(StreamOwned::new(connection, stream), |_| image.clone());
        }
    });
    let refusal = isolated(&sandbox, "roms fetch zx81", &mirror).with_status(1).stderr;
    assert!(refusal.contains("certificate"), "{refusal}");
    sandbox.write("roots.pem", own.cert.pem());
    assert!(isolated(&sandbox, "roms fetch zx81", &mirror).with_status(0).stdout.contains("ZX81"));
}

#[test]
fn fetch_downloads_from_a_pinned_commit_and_says_whose_it_is() {
    let (sandbox, image) = (Sandbox::default(), rom(Model::Zx81));
    let pinned = "/cheveron/open81/87506bb7a38ae8f177c0ad54a170ca4d84ccdc33/roms/zx81_v2.rom";
    let mirror = serve(1, move |path| if path == pinned { image.clone() } else { Vec::new() });
    assert!(
        isolated(&sandbox, "roms fetch zx81", &mirror).with_status(0).stdout.contains("Nine Tiles")
    );
    assert!(sandbox.read("store/zx81.rom") == rom(Model::Zx81));
    assert!(
        isolated(&sandbox, "run -m ts1000 -c 'PRINT 5'", &mirror)
            .with_status(0)
            .stdout
            .starts_with('5')
    );
}

#[test]
fn fetch_stores_nothing_if_any_hash_is_wrong() {
    let (sandbox, image) = (Sandbox::default(), rom(Model::Ts2068));
    let mirror =
        serve(
            2,
            move |path| {
                if path.ends_with("-0.rom") { image[..16384].to_vec() } else { vec![0; 8192] }
            },
        );
    let error = isolated(&sandbox, "roms fetch ts2068", &mirror).with_status(1).stderr;
    assert!(
        error.contains("cannot get `ts2068-1.rom`") && error.contains("wrong SHA-1"),
        "{error}"
    );
    assert!(!sandbox.path("store").exists());
}

#[test]
fn add_knows_images_by_their_contents_and_parts_a_joined_one() {
    let sandbox = Sandbox::default();
    sandbox.write("box/deep/TIMEX.BIN", rom(Model::Ts2068));
    sandbox.write("box/other.rom", [1; 8192]);
    sandbox.write("store/ts2068-1.rom", "my own");
    assert_eq!(
        isolated(&sandbox, "roms add box", "").with_status(0).stdout.matches("TS2068").count(),
        2
    );
    assert!(
        [sandbox.read("store/ts2068-0.rom"), sandbox.read("store/ts2068-1.rom")].concat()
            == rom(Model::Ts2068)
    );
    assert_eq!(sandbox.text("store/ts2068-1.rom.old"), "my own");
    assert!(
        isolated(&sandbox, "roms add box/other.rom", "")
            .with_status(1)
            .stderr
            .contains("holds no ROM")
    );
    let listed = isolated(&sandbox, "roms", "").with_status(0).stdout;
    assert!(
        listed.lines().any(|line| line.starts_with("zx81.rom") && line.ends_with("missing")),
        "{listed}"
    );
}

#[test]
fn a_missing_rom_fails_a_run_but_only_skips_the_zx80s_tests() {
    let sandbox = Sandbox::default();
    assert!(
        isolated(&sandbox, "run -m zx81", "").with_status(1).stderr.contains("zxforge roms fetch")
    );
    sandbox.write("a.zxtest", "machine zx80, zx81\ncommand PRINT 1\nexpect report 0");
    let output = isolated(&sandbox, "test", "").with_status(1).stdout;
    assert!(
        output.contains("skipped  a.zxtest: a [zx80]")
            && output.ends_with("0 passed, 1 failed, 1 skipped\n"),
        "{output}"
    );
}

#[test]
fn a_rom_of_ones_own_runs_and_another_machines_does_not() {
    let sandbox = Sandbox::default();
    sandbox.write("mine.asm", " ld a,2\n out (254),a\n jr $");
    sandbox.ok("asm mine.asm -o mine.bin");
    sandbox.ok("run -m zx48 --rom mine.bin -s 0.1 --screenshot a.png");
    let mut png =
        png::Decoder::new(std::io::Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
    assert_eq!(png.next_row().unwrap().unwrap().data()[0], 2);
    sandbox.write("zx81.bin", rom(Model::Zx81));
    assert!(
        sandbox
            .fails("run -m zx48 --rom zx81.bin")
            .contains("is the ROM of the ZX81, not of the 48K Spectrum")
    );
}
