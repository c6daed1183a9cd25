Feature: Subflows

  Background:
    Given the Node-RED editor is open, which needs no sign-in

  Scenario: A new subflow stays in the palette once deployed
    When I create a subflow from the main menu
    And I edit its properties to name it "Tidy {{runid}}"
    And I deploy and am told that it succeeded
    And I reload the editor and filter the palette by "Tidy {{runid}}"
    Then the palette offers "Tidy {{runid}}" under subflows
