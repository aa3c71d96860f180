package dev.tripcount.notify.forge;

import java.net.URI;

/**
 * A project's repository on a code host (a forge), and the token used to write to it.
 *
 * @param apiUrl with no trailing slash
 * @param siteUrl this server's URL at the time the forge was saved
 */
record Forge(String id, String project, Kind kind, String apiUrl, String repository, String token, String siteUrl) {
    public enum Kind {
        GITHUB("GitHub", "https://api.github.com"),
        GITLAB("GitLab", "https://gitlab.com/api/v4"),
        GITEA("Gitea or Forgejo", "https://codeberg.org/api/v1");

        private final String title;
        private final String example;

        Kind(String title, String example) {
            this.title = title;
            this.example = example;
        }

        public String title() {
            return title;
        }

        /** An example API URL. */
        public String example() {
            return example;
        }
    }

    URI url(String path) {
        return URI.create(apiUrl + path);
    }

    @Override
    public String toString() {
        return kind + " " + repository;
    }
}
