package dev.tripcount.project;

import org.springframework.ui.Model;

/** Another feature's part of the settings page, which only maintainers see. */
public interface SettingsSection {
    /** Adds what its template needs, and returns that template's name. The template has a fragment named section. */
    String fill(String project, Model model);
}
