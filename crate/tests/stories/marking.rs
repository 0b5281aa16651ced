//! `swimscope check --against`: who gets which mark.

use crate::desk::{BEST, CHALLENGE, Desk, attempt, link, pack};

/// The text with links in place of `RIGHT` and `WRONG`.
fn filled(text: &str) -> String {
    let [right, wrong] = [&BEST[..], &["until 8"]].map(|moves| link(&attempt(CHALLENGE, moves)));
    text.replace("RIGHT", &right).replace("WRONG", &wrong)
}

fn rows(desk: &Desk, names: &str) -> Vec<csv::StringRecord> {
    let (_, output, _) = desk.run(&format!("check --against task.toml --csv {names}"));
    csv::Reader::from_reader(output.as_bytes()).into_records().map(Result::unwrap).collect()
}

/// Each row's name and result.
fn marks(desk: &Desk, names: &str) -> String {
    let mark = |row: &csv::StringRecord| format!("{}: {}", row[0].replace('\\', "/"), &row[1]);
    Vec::from_iter(rows(desk, names).iter().map(mark)).join(" / ")
}

#[test]
fn a_solution_passes_as_a_link_and_as_a_file() {
    let (desk, solution) = (Desk::new(), attempt(CHALLENGE, &BEST));
    desk.write("mine.toml", &solution);
    let own = format!("https://example.org/#source={}&run={}", pack(CHALLENGE), pack(&solution));
    for task in ["task.toml", &own, &link(&solution)] {
        let (status, output, _) =
            desk.run(&format!("check --against {task} mine.toml {}", link(&solution)));
        assert_eq!((status, output.matches("a score of 2, the best possible").count()), (0, 2));
    }
}

#[test]
fn a_class_is_marked_by_the_teachers_file_alone() {
    let desk = Desk::new();
    let no_helpers = CHALLENGE.replace("[[step]]", "[setup]\nhelpers = 0\n[[step]]");
    let generous = CHALLENGE.replace("drops = 3", "late = 9");
    let another_way = ["until 1", "drop ack B->A", "until 2", "drop ping-req A->C"];
    desk.write("class/1", attempt(CHALLENGE, &another_way));
    desk.write("class/2", attempt(CHALLENGE, &["until 8"]));
    desk.write("class/3", attempt(CHALLENGE, &["crash B", "until 8"]));
    desk.write("class/4", attempt(&no_helpers.replace(" via C", ""), &BEST[..1]));
    desk.write("class/5", attempt(&CHALLENGE.replace("['probe", "['cut A->B', 'probe"), &[]));
    desk.write("class/6", format!("{generous}[[step]]\ndo = 'delay ping A->B to 9'"));
    desk.write("class/7", "format = 1\nsteps = 2");
    let best = link(&attempt(CHALLENGE, &BEST));
    desk.write("list", format!("=1+1, {best}\r\n\r\n小明 {best}\nsay \"hi\",{}\n", &best[..90]));

    let (status, output, errors) = desk.run("check --against task.toml class list --csv");
    let expected = [
        "submission,result,score,best,remark",
        r#""class/1",solved,2,2,"Solved with a score of 2"#,
        r#""class/2",unsolved,,2,"Not solved."#,
        r#""class/3",refused,,2,"“crash B”: you play the network"#,
        r#""class/4",refused,,2,"the setup was changed: helpers is 0, not 1"#,
        r#""class/5",refused,,2,"the run does not start as the challenge does"#,
        r#""class/6",refused,,2,"“delay ping A->B to 9”: this packet must arrive by tick 1"#,
        r#""class/7",refused,,2,"line 2: "#,
        r#""'=1+1",solved,2,2,"#,
        r#""小明",solved,2,2,"#,
        r#""say ""hi""",refused,,2,"this link is cut short"#,
    ];
    assert_eq!(output.lines().count(), expected.len(), "{output}");
    for (line, start) in output.replace('\\', "/").lines().zip(expected) {
        assert!(line.starts_with(start), "{line}");
    }
    assert_eq!((status, errors.as_str()), (1, "7 of 10 are not solved\n"));
}

#[test]
fn every_shape_of_table_gives_the_same_marks() {
    let desk = Desk::new();
    for table in [
        "Ada L,RIGHT\nBob,WRONG\nCy,",
        "Ada L,RIGHT\rBob,WRONG\rCy,\r",
        "RIGHT,Ada L\nWRONG,Bob\n,Cy",
        "Ada L,RIGHT,2027-01-04\nBob,WRONG,late\nCy,,2027-01-04",
        "1/4/2027 10:00,Ada,L,RIGHT\n1/4/2027 10:05,Bob,,WRONG\n,Cy,,",
        "\u{feff}Name,Link\r\nAda L,RIGHT\r\n,\r\nBob,WRONG\r\nName,Link\r\nCy,no link yet\r\n",
        "sep=;\nWeek 5, by student;\n\nName;Link\nAda L;RIGHT\nBob;WRONG\nCy;",
        "Week 5\nAda L\tRIGHT\nBob\tWRONG\nCy\t",
        "Time,Email,What is your name?,Paste it\n1,a@x.org,Ada L,\"Bob\nRIGHT\"\n2,b@x.org,Bob,WRONG\n3,c@x.org,Cy,",
        "First name,Last name,URL\nAda,L,RIGHT\nBob,,WRONG\nCy,,\nada,l,RIGHT",
        "序号,学号,1、您的姓名,链接\n1,27,Ada L,RIGHT\n2,28,Bob,WRONG\n3,29,Cy,",
        "Time,Name (first and last),Tutor name,Link\n1,Ada L,Dr Y,RIGHT\n2,Bob,Dr Y,WRONG\n3,Cy,Dr Y,",
        "Group name,Group ID,Student's name,Link\nG,1,Ada L,RIGHT\nG,1,Bob,WRONG\nG,1,Cy,",
        "Who are you?,Paste it,Tutor email\nAda L,RIGHT,y@x.org\nBob,WRONG,y@x.org\nCy,,y@x.org",
        "助教姓名,姓名（必填）,链接\n李,Ada L,RIGHT\n李,Bob,WRONG\n李,Cy,",
        "| Name | Link |\n|---|---|\n| Ada L | RIGHT |\n| Bob | WRONG |\n| Cy | |",
        "Week 5\n\nAda L <RIGHT>\nBob: WRONG.\nCy",
        "Ada L：RIGHT\nWRONG，Bob\nCy，",
        "Week 5\nAda L\nRIGHT\n\nBob\nWRONG\nCy",
    ] {
        desk.write("class.csv", filled(table));
        let expected = "Ada L: solved / Bob: unsolved / Cy: missing";
        assert_eq!(marks(&desk, "class.csv"), expected, "{table}");
    }
}

#[test]
fn a_student_is_one_row_and_two_students_are_two() {
    let desk = Desk::new();
    for (table, expected) in [
        ("Ada,WRONG,RIGHT\nBob,RIGHT,RIGHT", "Ada: refused / Bob: solved"),
        ("Ada,WRONG\nBob,\nAda,RIGHT\nBob,RIGHT", "Ada: refused / Bob: solved"),
        ("姓名,学号,链接\n王伟,1,RIGHT\n王伟,2,WRONG", "王伟 (1): solved / 王伟 (2): unsolved"),
        ("Email,Link\na@x.org,RIGHT\n\n,WRONG", "a@x.org: solved / t:4: unsolved"),
        ("RIGHT\n\nWRONG", "t:1: solved / t:3: unsolved"),
        ("L, Bob;RIGHT\nM, Cy;", "L, Bob: solved / M, Cy: missing"),
        ("Ada,\nBob,RIGHT", "Ada: missing / Bob: solved"),
        ("Name,Link\nAda,", "Ada: missing"),
    ] {
        desk.write("t", filled(table));
        assert_eq!(marks(&desk, "t"), expected, "{table}");
    }
    desk.write("t", filled("Ada,WRONG\nAda,RIGHT"));
    assert_eq!(
        &rows(&desk, "t")[0][4],
        "there are two different runs, in t:1 and in t:2; keep one"
    );
    desk.write("a", filled("Mine: RIGHT"));
    desk.write("b", filled("Mine: WRONG"));
    assert_eq!(marks(&desk, "a b"), "Mine (a): solved / Mine (b): unsolved");
}

#[test]
fn in_a_folder_the_file_or_sub_folder_names_the_student() {
    let (desk, solution) = (Desk::new(), attempt(CHALLENGE, &BEST));
    let page = filled("<meta content=\"0; url=RIGHT\"><a href=\"RIGHT\">here</a>");
    desk.write("c/ada_101_link.html", page.replace('&', "&amp;"));
    desk.write("c/bob_102_assignsubmission_file/deep/run.toml", solution.replace('\n', "\r\n"));
    desk.write("c/bob_102_assignsubmission_file/screenshot.png", b"\x89PNG");
    desk.write("c/bob_102_assignsubmission_onlinetext/onlinetext.html", filled("<p>RIGHT</p>"));
    desk.write("c/cy.toml", attempt(CHALLENGE, &[]) + &filled("# RIGHT"));
    desk.write("c/dee.txt", filled("c/cy.toml RIGHT\nc/dee.txt RIGHT"));
    desk.write("c/eve.txt", filled("WRONG,RIGHT"));
    desk.write("c/f.one", "I could not do it.");
    desk.write("c/f.two", filled("My solution: WRONG"));
    desk.write("c/hal.md", format!("Here it is:\n```toml\n{solution}```\nThanks"));
    desk.write("c/ida.html", format!("<p>{}</p>", solution.replace('\n', "<br>")));
    for system in [".DS_Store", "Thumbs.db", "desktop.ini", "__MACOSX/x", "~$x.docx", "gus/._run"] {
        desk.write(&format!("c/{system}"), &solution);
    }
    let expected = "c/ada_101_link.html: solved / c/bob_102_assignsubmission_file: solved / \
        c/cy.toml: unsolved / c/dee.txt: solved / c/eve.txt: refused / c/f.one: missing / \
        c/f.two: unsolved / c/gus: missing / c/hal.md: solved / c/ida.html: refused";
    assert_eq!(marks(&desk, "c"), expected);
}

#[test]
fn what_is_huge_or_no_text_is_refused_by_name_and_the_others_are_marked() {
    let desk = Desk::new();
    desk.write("c/a.txt", "x".repeat(2 << 20));
    desk.write("c/b.txt", link(&"#".repeat(2 << 20)));
    desk.write("c/c.txt", b"\xd5\xc5\xc8\xfd");
    (0..101).for_each(|number| desk.write(&format!("c/d/{number}"), ""));
    desk.write("c/e.txt", filled("RIGHT"));
    desk.write("f.csv", filled(&format!("f,{}\ng,RIGHT", "x".repeat(2 << 20))));
    desk.write(
        "h.csv",
        Vec::from_iter(filled("h,RIGHT").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let expected = [
        ("a.txt", "at most 1 MB"),
        ("b.txt", "at most 1 MB"),
        ("c.txt", "not UTF-8"),
        ("d", "at most 100 files"),
        ("e.txt", "Solved"),
        ("f", "at most 1 MB"),
        ("g", "Solved"),
        ("h.csv", "not UTF-8"),
        ("gone.csv", "cannot be read"),
    ];
    let rows = rows(&desk, "c f.csv h.csv gone.csv");
    assert_eq!(rows.len(), expected.len());
    for (row, (name, remark)) in rows.iter().zip(expected) {
        assert!(row[0].ends_with(name) && row[4].contains(remark), "{row:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_borrows_no_other_students_work() {
    let desk = Desk::new();
    desk.write("c/ada/run.toml", attempt(CHALLENGE, &BEST));
    for (target, name) in [("ada", "c/bob"), ("ada/run.toml", "c/cy.toml"), ("..", "c/ada/loop")] {
        std::os::unix::fs::symlink(target, desk.0.path().join(name)).unwrap();
    }
    assert_eq!(marks(&desk, "c"), "c/ada: solved / c/bob: refused / c/cy.toml: refused");
}
