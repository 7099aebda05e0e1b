#include "admission/door_book.hpp"

#include "admission/rooms.sql.hpp"

namespace usher {
namespace {

/// Keeps an entry near a megabyte.
constexpr std::size_t max_joiners_in_entry = 40'000;

db::Blob pack_waves(const std::vector<Door::Wave>& waves) {
  db::Blob packed;
  for (const auto& wave : waves) {
    pack(packed.bytes, wave.called_at);
    for (const int count : {wave.last, wave.size, wave.arrived}) pack(packed.bytes, count);
  }
  return packed;
}

db::Blob pack_knocks(const std::vector<Door::Knock>& knocks) {
  db::Blob packed;
  for (const auto& knock : knocks) {
    pack(packed.bytes, knock.number);
    pack(packed.bytes, knock.at);
  }
  return packed;
}

Door door_from(db::Row& row) {
  Door door;
  db::Blob waves;
  db::Blob knocks;
  row.into(door.progress.cursor, door.progress.headroom, door.progress.pace, door.inside, door.advanced_at,
           door.credit, door.show_rate, door.show_weight, door.show_delay, door.departures, door.watched,
           waves, knocks, door.draw_closed_at, door.tended_by, door.tended_at);
  for (Unpacker fields{waves.bytes}; !fields.rest().empty();) {
    door.waves.push_back({fields.take_time(), fields.take<int>(), fields.take<int>(), fields.take<int>()});
  }
  for (Unpacker fields{knocks.bytes}; !fields.rest().empty();) {
    door.knocks.push_back({fields.take<int>(), fields.take_time()});
  }
  return door;
}

}  // namespace

Door& DoorBook::change_door() {
  changed_ = true;
  return door_;
}

void DoorBook::log_joiners(std::span<const Joiner> joiners) {
  while (!joiners.empty()) {
    const auto count = std::min(joiners.size(), max_joiners_in_entry);
    joins_.push_back(pack_joiners(joiners.first(count)));
    joiners = joiners.subspan(count);
  }
}

void DoorBook::read(db::Connection& connection) {
  const auto reader = [this](const db::Result& rows) {
    for (auto row : rows) {
      row.into(log_seq_);
      door_ = door_from(row);
    }
  };
  connection.queue_read(sql::select_door, reader, batch_.event().id);
}

void DoorBook::write(db::Connection& connection) {
  const auto event = batch_.event().id;
  const auto seq_before = log_seq_;
  for (auto& entries : joins_) {
    connection.queue(sql::append_to_room_log, event, ++log_seq_, LogKind::joins,
                     db::Blob{std::move(entries)});
  }
  if (sealing_) {
    connection.queue(sql::seal_draw, event, ++log_seq_,
                     db::Blob{pack_seal(batch_.settings().draw_closing_time())});
  }
  if (!visitors_.empty()) {
    connection.queue(sql::append_to_room_log, event, ++log_seq_, LogKind::passes,
                     db::Blob{pack_visitors(visitors_)});
  }
  if (!changed_ && log_seq_ == seq_before) return;
  connection.queue(sql::save_door, event, log_seq_, door_.progress.cursor, door_.progress.headroom,
                   door_.progress.pace, door_.inside, door_.advanced_at, door_.credit, door_.show_rate,
                   door_.show_weight, door_.show_delay, door_.departures, door_.watched,
                   pack_waves(door_.waves), pack_knocks(door_.knocks), door_.draw_closed_at, door_.tended_by,
                   door_.tended_at);
}

// So that a buyer's next request to this process already sees what this one did.
void DoorBook::committed() {
  room_.observe(door_.progress);
  for (const auto& visitor : visitors_) room_.observe(visitor);
}

}  // namespace usher
