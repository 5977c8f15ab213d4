#![forbid(unsafe_code)]

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use mindstack::{sys, Agent, Debugger, Host, Library, Result, Spawn, TileMap, Vec3, Wall, World};

/// "127.0.0.1:PORT" and "token=TOKEN".
fn parts_of(address: &str) -> (&str, &str) {
    address.strip_prefix("http://").and_then(|rest| rest.split_once("/?")).expect("an address")
}

/// The body of the answer. `target` is a method and a path, which ends ready for the token.
fn fetch(address: &str, target: &str, body: &str) -> Vec<u8> {
    let (host, token) = parts_of(address);
    let headers = format!("Host: {host}\r\nConnection: close\r\nContent-Length: {}", body.len());
    let mut connection = TcpStream::connect(host).unwrap();
    write!(connection, "{target}{token} HTTP/1.1\r\n{headers}\r\n\r\n{body}").unwrap();
    let mut answer = Vec::new();
    connection.read_to_end(&mut answer).unwrap();
    assert!(answer.starts_with(b"HTTP/1.1 200"), "{}", String::from_utf8_lossy(&answer));
    answer.split_off(answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4)
}

struct Game {
    world: World,
    debugger: Debugger,
    guard: Agent,
    ticks: u32,
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::new(&Library::new()?, World::default_settings(), Host::default())?;
        let guard = world.spawn(Spawn::new("guard"))?;
        Ok(Self { world, debugger: Debugger::start(0, "The yard")?, guard, ticks: 0 })
    }

    fn play(&mut self, frames: u32) -> Result<()> {
        for _ in 0..frames {
            if self.debugger.serve(&mut self.world)? {
                self.world.tick(0.125)?;
                self.ticks += 1;
            }
        }
        Ok(())
    }

    /// The game must play frames, or the request would never be served.
    fn ask(&mut self, request: &str) -> Result<String> {
        let address = self.debugger.address().to_owned();
        thread::scope(|scope| {
            let browser = scope.spawn(|| fetch(&address, "POST /request?", request));
            while !browser.is_finished() {
                self.play(1)?;
                thread::sleep(Duration::from_millis(2));
            }
            Ok(String::from_utf8(browser.join().unwrap()).unwrap())
        })
    }
}

#[test]
fn the_game_pauses_steps_and_goes_on() -> Result<()> {
    let mut game = Game::new()?;
    game.ask(r#"{"do": "pause"}"#)?;
    game.ticks = 0;
    game.play(5)?;
    assert_eq!(game.ticks, 0);
    game.ask(r#"{"do": "step", "ticks": 3}"#)?;
    game.play(10)?;
    assert_eq!(game.ticks, 3);
    game.ask(r#"{"do": "resume"}"#)?;
    game.ticks = 0;
    game.play(5)?;
    assert_eq!((game.ticks, game.debugger.reloads()?), (5, 0));
    Ok(())
}

#[test]
fn why_uses_the_label() -> Result<()> {
    let mut game = Game::new()?;
    game.world.set_label(game.guard, "Zoë")?;
    let reply = game.ask(&format!(r#"{{"do": "why", "agent": "{}"}}"#, game.guard))?;
    assert!(reply.contains("Zoë"), "{reply}");
    Ok(())
}

#[test]
fn the_stream_has_the_title_the_walls_and_the_notes() -> Result<()> {
    let mut game = Game::new()?;
    game.debugger.set_map(TileMap { rows: &["#.#"], tile_size: 1.0, origin: Vec3::default(), light: &[] })?;
    game.debugger.set_walls(&[Wall { from: Vec3::new(1.0, 2.0, 0.0), to: Vec3::new(3.0, 4.0, 0.0) }], 0.0)?;
    game.ask(r#"{"do": "attach"}"#)?;
    game.debugger.add_note("A bell rings.", Some(game.guard))?;
    game.play(5)?;
    let stream = fetch(game.debugger.address(), "GET /stream?from=0&", "");
    // A recording has the wall's ends in centimetres, as zigzag LEB128.
    let wall = b"\xc8\x01\x90\x03\xd8\x04\xa0\x06";
    for part in [b"The yard".as_slice(), wall, b"A bell rings."] {
        assert!(stream.windows(part.len()).any(|bytes| bytes == part), "{part:?}");
    }
    Ok(())
}

#[test]
fn a_taken_port_is_a_clear_error() {
    let rival = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = rival.local_addr().unwrap().port();
    let error = Debugger::start(port, "").err().expect("an error");
    assert_eq!(error.status, sys::MST_INVALID_ARGUMENT);
    assert!(error.message.contains(&format!("port {port}: another program is using it")), "{error}");
}

#[test]
fn dropping_it_closes_the_port() -> Result<()> {
    let debugger = Debugger::start(0, "")?;
    let host = parts_of(debugger.address()).0.to_owned();
    assert!(TcpListener::bind(&host).is_err());
    thread::spawn(move || drop(debugger)).join().unwrap();
    assert!(TcpListener::bind(&host).is_ok());
    Ok(())
}
