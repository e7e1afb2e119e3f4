//! Accessibility, as axe-core judges it.

use super::Window;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/node_modules/axe-core/axe.min.js");

const AUDIT: &str = "
    const root = document.documentElement, chosen = root.dataset.theme, faults = [];
    const judge = async (theme, tries) => {
        root.dataset.theme = theme;
        // A terminal draws itself again in the next frame.
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        let hasChanged = root.dataset.theme !== theme;
        const changes = new MutationObserver(() => (hasChanged = true));
        changes.observe(root, { subtree: true, childList: true, attributeFilter: ['data-theme'] });
        const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
        changes.disconnect();
        const found = violations.flatMap(({ id, nodes }) => nodes
            .filter(({ impact }) => impact === 'serious' || impact === 'critical')
            .map(({ html, failureSummary }) => `${theme}, ${id}: ${html}\\n${failureSummary}`));
        // If the page changed under it, it has judged a mix of two pages.
        return found.length > 0 && hasChanged && tries > 1 ? judge(theme, tries - 1) : found;
    };
    for (const theme of ['light', 'dark']) faults.push(...await judge(theme, 3));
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
