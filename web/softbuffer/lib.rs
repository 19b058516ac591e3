//! Stands in for the few calls that iced makes to the softbuffer crate. That converts a whole frame
//! byte by byte, which takes over 100 ms on a phone's screen. This converts whole pixels, and hands
//! the page's one canvas only the rows that have changed.

use std::convert::Infallible;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Deref, DerefMut};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = resizeCanvas)]
    fn resize_canvas(width: u32, height: u32);
    #[wasm_bindgen(js_name = paintRows)]
    fn paint_rows(frame: *const u32, top: usize, rows: usize);
}

pub struct Context<Display>(PhantomData<Display>);

pub struct Surface<Display, Window> {
    frame: Frame,
    handles: PhantomData<(Display, Window)>,
}

#[derive(Default)]
struct Frame {
    width: usize,
    /// As iced draws them, with blue in the lowest byte.
    drawn: Vec<u32>,
    /// As the canvas has them, with red there. They are zero before the first frame.
    shown: Vec<u32>,
}

pub struct Buffer<'a>(&'a mut Frame);

impl<Display> Context<Display> {
    pub fn new(_: Display) -> Result<Self, Infallible> {
        Ok(Self(PhantomData))
    }
}

impl<Display, Window> Surface<Display, Window> {
    pub fn new(_: &Context<Display>, _: Window) -> Result<Self, Infallible> {
        Ok(Self { frame: Frame::default(), handles: PhantomData })
    }

    pub fn resize(&mut self, width: NonZeroU32, height: NonZeroU32) -> Result<(), Infallible> {
        resize_canvas(width.get(), height.get());
        let (width, height) = (width.get() as usize, height.get() as usize);
        self.frame =
            Frame { width, drawn: vec![0; width * height], shown: vec![0; width * height] };
        Ok(())
    }

    pub fn buffer_mut(&mut self) -> Result<Buffer<'_>, Infallible> {
        Ok(Buffer(&mut self.frame))
    }
}

impl Buffer<'_> {
    /// 1 if it still holds the last frame, and 0 if it is new.
    pub fn age(&self) -> u8 {
        self.0.shown.first().is_some_and(|&pixel| pixel != 0).into()
    }

    pub fn present(self) -> Result<(), Infallible> {
        let Frame { width, drawn, shown } = self.0;
        let width = (*width).max(1);
        let mut changed = None;
        for (row, (drawn, shown)) in drawn.chunks(width).zip(shown.chunks_mut(width)).enumerate() {
            let mut difference = 0;
            for (&drawn, shown) in drawn.iter().zip(shown) {
                let opaque =
                    0xff00_0000 | (drawn & 0xff) << 16 | drawn & 0xff00 | drawn >> 16 & 0xff;
                difference |= *shown ^ opaque;
                *shown = opaque;
            }
            if difference != 0 {
                changed.get_or_insert(row..row).end = row + 1;
            }
        }
        changed.inspect(|rows| paint_rows(shown.as_ptr(), rows.start, rows.len()));
        Ok(())
    }
}

impl Deref for Buffer<'_> {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.0.drawn
    }
}

impl DerefMut for Buffer<'_> {
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.0.drawn
    }
}
