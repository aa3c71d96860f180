/** Posts a status on each commit and one comment on each pull request, on GitHub, GitLab and Gitea. */
@NullMarked
package dev.tripcount.notify.forge;

import org.jspecify.annotations.NullMarked;
