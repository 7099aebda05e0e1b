#pragma once

#include "api/call.hpp"
#include "sale/catalog.hpp"

namespace usher::api {

/// A change is answered once this process shows it to everyone.
struct OrganiserRoutes {
  Catalog& catalog;
  Venues& venues;
  db::Workers& organising;
  /// Imports and audits, which must never keep an organiser from pausing a sale.
  db::Workers& reporting;
  bool has_stripe = false;

  void import_venue(const Call& call) const;
  void create_event(const Call& call) const;
  static void show_event(const Call& call);
  void change_event(const Call& call) const;
  void replace_picture(const Call& call) const;
  void remove_picture(const Call& call) const;
  void audit(const Call& call) const;
  void cancel_event(const Call& call) const;
  void show_cancellation(const Call& call) const;

 private:
  /// The body, unless it asks for a provider that is not set up.
  [[nodiscard]] json::value settings_in(const Call& call) const;
  void send_event(const Call& call, db::Connection& connection, const Outcome<EventId>& changed,
                  int status) const;
  void send_once_visible(const Call& call, const http::Response& response) const;
};

}  // namespace usher::api
