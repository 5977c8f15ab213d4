use mindstack::*;

use crate::{library_with, world_of};

const RAIDER: &[u8] = br#"{
    GLOBAL = { UPDATE = ("setStateTo: FLE"); };
    FLEE = {};
}"#;

#[test]
fn an_error_says_where_it_is() -> Result<()> {
    let error = Library::new()?.load_memory("bad.plist", b"{\n  a = ) }").unwrap_err();
    let place = &error.diagnostics[0];
    assert_eq!((place.severity, &*place.file, place.line, place.column), (Severity::Error, "bad.plist", 2, 7));
    let library = library_with("archetypes = { cat = { ai_type = Nowhere; }; };")?;
    assert_eq!(world_of(&library).err().unwrap().diagnostics, library.check(World::default_settings())?);
    assert!(library.check(World::default_settings())?[0].message.contains("Nowhere"));
    Ok(())
}

#[test]
fn an_error_that_ends_main_prints_its_message_once_and_unescaped() -> Result<()> {
    let error = Library::new()?.load_memory("bad.plist", b"{\n  a = ) }").unwrap_err();
    let printed = format!("{error:?}");
    assert!(printed.starts_with("bad.plist:2:7") && printed.contains("a = ) }\n"), "{printed}");
    assert_eq!(printed.matches(&error.diagnostics[0].message).count(), 1);
    assert!(printed.ends_with(&format!("^\n(status {})", error.status)), "{printed}");

    let mut error = Error::new("a \"loose\" stone");
    error.skipped = vec![2];
    assert_eq!(format!("{error:?}"), format!("a \"loose\" stone (status {}, skipped [2])", sys::MST_FAILED));
    Ok(())
}

#[test]
fn lint_finds_a_misspelt_state_and_changes_nothing() -> Result<()> {
    let (library, files) = (Library::new()?, [("raider.plist", RAIDER)]);
    let findings = library.lint(&files, Lint::default().strict(true))?;
    let misspelt = findings.iter().find(|finding| finding.diagnostic.message.contains("'FLE'")).unwrap();
    assert_eq!((misspelt.diagnostic.line, misspelt.end_line, &*misspelt.place), (2, 2, "GLOBAL.UPDATE"));
    assert!(Lint::rules()?.iter().any(|(name, _)| *name == misspelt.rule));
    assert!(!library.lint(&files, Lint::default().ignore(&[&misspelt.rule]))?.contains(misspelt));
    let count = |options| library.lint(&files, options).unwrap().len();
    assert!(count(Lint::default().allow(&["FLEE"])) < count(Lint::default()), "nothing else leads to FLEE");
    let user =
        [("ships.plist", b"{ mindstack = 1; archetypes = { ship = { ai_type = raider.plist; }; }; }".as_slice())];
    assert!(library.lint(&user, Lint::default().context(&files))?.len() < library.lint(&user, Lint::default())?.len());
    assert!(!library.names("machines")?.contains(&"raider.plist".into()));
    library.load_memory("raider.plist", RAIDER)?;
    assert!(world_of(&library)?.warnings()?[0].text.contains("FLE"));
    Ok(())
}

#[test]
fn definitions_come_from_archives_kits_shipdata_and_variants() -> Result<()> {
    let library = Library::new()?;
    let read = |name: &str| (name == "AIs/raider.plist").then(|| RAIDER.to_vec());
    assert!(library.load_from(&["AIs/raider.plist", "AIs/gone.plist"], read).is_err());
    assert!(library.to_json("machines", "raider.plist").is_err(), "nothing is half loaded");
    library.load_from(&["AIs/", "AIs/raider.plist"], read)?;
    library.load_shipdata_memory("shipdata.plist", b"{ cobra = { ai_type = raider.plist; }; }")?;
    assert_eq!(library.load_shipdata("no such file").unwrap_err().status, sys::MST_FILE_ERROR);
    let stock = library.names("archetypes")?.len();
    library.load_kit("stealth")?;
    assert!(library.names("archetypes")?.len() > stock);

    let variant = library.variant("{ archetypes = { guard = { sight = { range = 77; }; }; }; }")?;
    assert!(variant.to_json("archetypes", "guard")?.contains("77"));
    variant.remove("archetypes", "cobra")?;
    assert!(world_of(&variant)?.spawn(Spawn::new("cobra")).is_err());
    world_of(&library)?.spawn(Spawn::new("cobra")).map(drop)
}
