/* The words that people bring from Playwright, Cypress and Selenium. */
#pragma once

/* aite's form of one, such as "cy.visit('/')" or "fill", or NULL. */
const char *foreign_word_form(const char *word);
