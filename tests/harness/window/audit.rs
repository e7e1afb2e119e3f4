//! Accessibility, as axe-core judges it.

use super::Window;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/node_modules/axe-core/axe.min.js");

const AUDIT: &str = "
    const root = document.documentElement, chosen = root.dataset.theme, faults = [];
    for (const theme of ['light', 'dark']) {
        root.dataset.theme = theme;
        // A terminal draws itself again in the next frame.
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
        for (const { id, nodes } of violations)
            for (const { impact, html, failureSummary } of nodes)
                if (impact === 'serious' || impact === 'critical')
                    faults.push(`${theme}, ${id}: ${html}\\n${failureSummary}`);
    }
    if (chosen) root.dataset.theme = chosen;
    else delete root.dataset.theme;
    return faults;";

impl Window<'_> {
    /// The serious and critical faults in what the page now shows, in both themes.
    pub async fn accessibility_faults(&self) -> Vec<String> {
        if self.script("return !window.axe").await == true {
            let axe = std::fs::read_to_string(AXE).expect("the build installs axe-core");
            self.client().execute(&axe, Vec::new()).await.expect("axe-core loads");
        }
        serde_json::from_value(self.script(AUDIT).await).unwrap()
    }
}
