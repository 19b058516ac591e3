use super::*;

fn cameras() -> impl Iterator<Item = Camera> {
    let boards = [(1, 1), (6, 6), (100, 100), (1000, 1), (3, 1000), (1000, 1000)];
    let screens = [(200.0, 300.0, 1.0), (901.0, 703.0, 1.25), (1800.0, 1000.0, 2.0)];
    boards.into_iter().flat_map(move |(width, height)| {
        screens.map(|(room_width, room_height, scale)| {
            let rules = Rules::new(width, height, 1).unwrap();
            let mut camera = Camera::opening_on(rules, scale, Cell::new(width / 2, 0));
            camera.shift(Shift::Resize(Size::new(room_width, room_height)));
            camera
        })
    })
}

#[test]
fn any_cell_can_be_revealed_and_is_then_found_under_the_mouse() {
    for mut camera in cameras() {
        let (right, top) = (camera.columns - 1, camera.rows - 1);
        for (column, row) in [(0, 0), (right, top / 2), (right / 3, top)] {
            let cell = Cell::new(column, row);
            camera.reveal(cell);
            let grid = camera.view();
            assert!(grid.window.is_within(&Rectangle::with_size(camera.room).expand(1.0)));
            assert_eq!(grid.cell_at(grid.square(cell).center()), Some(cell), "{camera:?}");
        }
    }
}

#[test]
fn the_bottom_row_stays_in_view_as_the_room_changes() {
    for mut camera in cameras() {
        camera.reveal(Cell::new(0, 0));
        for height in [150.0, 1200.0, 400.0] {
            camera.shift(Shift::Resize(Size::new(camera.room.width, height)));
            assert_eq!(camera.view().in_view().1.start, 0, "{camera:?}");
        }
    }
}

#[test]
fn close_up_the_edge_cuts_no_cell() {
    for mut camera in cameras().filter(|it| it.is_large() && it.is_zoomed()) {
        for share in [2, 3, 7] {
            camera.reveal(Cell::new(camera.columns / share, camera.rows / share));
            let Grid { area, window, pitch, .. } = camera.view();
            for length in [window.x - area.x, window.y - area.y, window.width, window.height] {
                let cut = length - (length / pitch).round() * pitch;
                assert!(cut.abs() < 0.1, "{camera:?}");
            }
        }
    }
}

#[test]
fn a_board_opens_whole_only_where_its_cells_can_be_played_on() {
    let mut camera = Camera::opening_on(Rules::new(30, 20, 4).unwrap(), 1.0, Cell::new(15, 0));
    for (side, is_whole) in [(700.0, true), (300.0, false), (700.0, true)] {
        camera.shift(Shift::Resize(Size::new(side, side)));
        assert_eq!(camera.view().is_cut_off(), !is_whole);
    }
}

#[test]
fn a_close_view_draws_back_to_keep_a_growing_pile_whole() {
    let mut camera = Camera::opening_on(Rules::new(100, 100, 5).unwrap(), 1.0, Cell::new(49, 0));
    camera.shift(Shift::Resize(Size::new(792.0, 456.0)));
    let rows = (0..=5).map(|pile| {
        camera.make_room_for(pile, Cell::new(49, pile));
        camera.reveal(Cell::new(49, pile));
        camera.view().in_view().1
    });
    assert_eq!(Vec::from_iter(rows), [6, 6, 6, 6, 7, 8].map(|end| 0..end));
}

#[test]
fn fitting_shows_every_cell() {
    for mut camera in cameras().filter(Camera::is_zoomed) {
        camera.toggle_fit(Cell::new(0, 0));
        let Grid { area, window, .. } = camera.view();
        assert!(area.is_within(&window.expand(1.0)), "{camera:?}");
    }
}

#[test]
fn zooming_holds_the_cell_under_the_mouse() {
    let rules = Rules::new(1000, 1000, 5).unwrap();
    let mut camera = Camera::opening_on(rules, 1.0, Cell::new(400, 300));
    let mouse = camera.view().square(Cell::new(404, 303)).center();
    for factor in [1.3, 0.5, 1.3, 0.7] {
        camera.shift(Shift::Zoom(factor, mouse - camera.view().window.center()));
        assert_eq!(camera.view().cell_at(mouse), Some(Cell::new(404, 303)));
    }
}
