//! The review's card: the graph, and the list of mistakes.

use iced::widget::{column, container, progress_bar, responsive, row, space, stack, text};
use iced::{Center, Element, Fill, Pixels};

use super::graph::{BAND, Graph};
use super::{Entry, Review, Stage};
use crate::gui::art::Look;
use crate::gui::drawing::Drawn;
use crate::gui::parts::{counted, faint, list_row, one_line, sentence, tinted};
use crate::gui::play::Message;
use crate::gui::stage::Words;
use crate::gui::{style, wording};
use crate::{Mistake, MistakeKind};

const ROW: f32 = 28.0;
const SUMMARY: f32 = 26.0;
const LOWEST_GRAPH: f32 = 64.0;

impl Review {
    pub fn view(&self, shown: usize) -> Element<'_, Message> {
        let Some(review) = &self.found else {
            let bar =
                progress_bar(0.0..=100.0, self.percent as f32).girth(6).style(style::progress);
            let words = faint(format!("Reviewing… {}%", self.percent));
            let content = column![words, bar].spacing(6).align_x(Center);
            return container(content).padding(12).center(Fill).into();
        };
        responsive(move |room| {
            // Only the rows that fit are built, and they follow the mistake on show.
            let rows =
                ((room.height - LOWEST_GRAPH.max(0.38 * room.height) - SUMMARY) / ROW) as usize;
            let rows = rows.min(self.entries.len());
            let height = (room.height - SUMMARY - rows as f32 * ROW).min(150.0);
            let graph = Graph { review, subject: &self.subject, looks: &self.looks, shown };
            let graph = stack![Drawn(graph), legend(&self.looks, height)].height(height);
            let summary = match self.index_at(shown).filter(|_| rows == 0) {
                Some(index) => self.place_in_list(index, review),
                None => self.summary(),
            };
            let mut listed = Vec::from_iter(self.entries.iter().map(|entry| &entry.mistake));
            listed.sort_by_key(|mistake| mistake.ply());
            let before = listed.partition_point(|it| it.ply() <= shown).saturating_sub(rows / 2);
            let listed = &listed[before.min(listed.len() - rows)..][..rows];
            let list = listed.iter().map(|&mistake| line(&self.looks, review, mistake, shown));
            column![graph, row![one_line(faint(summary))].clip(true).padding([4, 5])]
                .extend(list)
                .into()
        })
        .into()
    }

    /// For where there is no room for the list itself.
    fn place_in_list(&self, index: usize, review: &crate::Review) -> String {
        if review.turning_point() == Some(&self.entries[index].mistake) {
            return "The turning point".to_owned();
        }
        let (player, ply) =
            (self.entries[index].mistake.player(), self.entries[index].mistake.ply());
        let own = || self.entries.iter().map(|it| &it.mistake).filter(|it| it.player() == player);
        let whose = match self.subject.config().only_person() == Some(player) {
            true => "Your".to_owned(),
            false => wording::name(self.subject.config(), player) + "'s",
        };
        let place = own().filter(|it| it.ply() <= ply).count();
        format!("{whose} mistake {place} of {}", own().count())
    }

    fn summary(&self) -> String {
        let by = |person| self.entries.iter().filter(|it| it.mistake.player() == person).count();
        match (self.entries.len(), self.subject.config().only_person().map(by)) {
            (0, _) => "No mistake found".to_owned(),
            (_, Some(0)) => "No mistake of yours found".to_owned(),
            (all, Some(own)) if all == own => format!("You made {}", counted(own, "mistake")),
            (all, Some(own)) => {
                let rivals = if self.looks.len() == 2 { "rival" } else { "rivals" };
                format!("You made {}, your {rivals} {}", counted(own, "mistake"), all - own)
            }
            (all, None) => format!("{} found", counted(all, "mistake")),
        }
    }
}

/// Of two players, each is ahead on their own side of the middle.
fn legend(looks: &[Look], height: f32) -> Option<Element<'_, Message>> {
    let [first, second] = looks else { return None };
    let label = |look: &Look| {
        let word = (height > 1.5 * LOWEST_GRAPH).then(|| text("ahead").size(11));
        row![look.icon(14), word].spacing(3).align_y(Center)
    };
    let ends = column![label(first), space().height(Fill), label(second)];
    let band = text("with perfect play").size(10).line_height(Pixels(BAND));
    Some(column![ends.spacing(2).height(Fill), band].spacing(3).padding([5, 8]).into())
}

fn line<'a>(
    looks: &[Look],
    review: &crate::Review,
    mistake: &Mistake,
    shown: usize,
) -> Element<'a, Message> {
    let ply = mistake.ply() - 1;
    let name = match (mistake.kind(), mistake.theme()) {
        (MistakeKind::WorseResult | MistakeKind::QuickerLoss, None) if mistake.idea().is_none() => {
            "only to perfect play".to_owned()
        }
        (MistakeKind::MissedWin | MistakeKind::MissedBlock, _) | (_, None) => {
            mistake.kind().summary().to_owned()
        }
        (_, Some(theme)) => theme.to_string(),
    };
    let name = match review.turning_point() == Some(mistake) {
        true => tinted("turning point", |colors| colors.bad).size(13),
        false => faint(name),
    };
    let cost = review.cost(mistake).map(|cost| (100.0 * cost).round()).filter(|&cost| cost > 0.0);
    let number = text(format!("Move {}", mistake.ply())).size(13);
    let content = row![
        looks[mistake.player().index()].icon(18),
        number,
        container(one_line(name)).width(Fill).clip(true),
        cost.map(|cost| faint(format!("−{cost}%"))),
    ];
    list_row(content.spacing(4), ROW, ply == shown, Message::Show(ply)).into()
}

impl Entry {
    pub fn words(&self) -> Words {
        let (played, text) = (self.mistake.played().in_words(), self.mistake.text());
        let words = match self.stage {
            Stage::Asked(None) => format!(
                "Here {played} was played, which {}. Can you find a better move?",
                self.mistake.kind().summary()
            ),
            Stage::Asked(Some(tried)) => {
                sentence(format_args!("{} is not enough. Try again", tried.in_words()))
            }
            Stage::Found(found) if self.mistake.better().contains(&found) => {
                format!("Yes, {} is better than {played}. {text}", found.in_words())
            }
            Stage::Found(found) => format!("Yes, {} will do too. {text}", found.in_words()),
            Stage::Told => text.to_owned(),
        };
        match self.mistake.tip().filter(|_| !self.is_asked()) {
            Some(tip) => Words::Taught(words, tip.to_string()),
            None => Words::Plain(words),
        }
    }
}
