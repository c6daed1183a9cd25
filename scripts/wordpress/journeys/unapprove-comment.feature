Feature: Comment moderation

  Background:
    Given I have logged in at /wp-admin as "alice" with the password {{secret:WORDPRESS_PASSWORD}}

  Scenario: An unapproved comment is hidden from visitors
    Given I have posted the comment "Second thoughts {{runid}}" under "Hello world!" on the public site
    When I unapprove that comment on the Comments screen in the admin
    Then it is listed among the Pending comments
    When I log out and open "Hello world!" on the public site again
    Then I see the comment by "A WordPress Commenter" but not "Second thoughts {{runid}}"
