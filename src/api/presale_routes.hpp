#pragma once

#include "accounts/buyers.hpp"
#include "api/entrance.hpp"
#include "checkout/cards.hpp"
#include "presale/presales.hpp"
#include "sale/catalog.hpp"

namespace usher::api {

struct PresaleRoutes {
  Presales& presales;
  const Signer& signer;
  const Clock& clock;
  const Buyers& buyers;
  Catalog& catalog;
  const Entrance& entrance;
  Cards& cards;
  db::Workers& organising;
  db::Workers& reporting;
  bool has_stripe = false;

  void list_public(const Call& call);
  void show_public(const Call& call);
  void enter(const Call& call);
  void show_registration(const Call& call);
  void withdraw(const Call& call);
  void create(const Call& call);
  void list_all(const Call& call);
  void show(const Call& call);
  void change(const Call& call);
  void invite_wave(const Call& call);
  void invite_list(const Call& call);
};

}  // namespace usher::api
